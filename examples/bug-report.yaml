# Types, branching, a topic that repeats until a condition holds, and a document template.
session:
  session_id: bug-report
  session_name: Bug report
  documents:
    - name: bug-report.md
      template: bug-report.md.j2
  phases:
    - phase_id: report
      phase_name: The bug
      topics:
        - topic_id: overview
          topic_goal: knowing what broke, and how badly
          actions:
            - action_type: ai_ask
              action_id: ask_summary
              config:
                content: In one sentence, what went wrong?
                max_length: 120
                output:
                  - {get: summary, type: text}

            - action_type: ai_ask
              action_id: ask_severity
              config:
                content: How much does it get in your way?
                output:
                  - get: severity
                    choices:
                      - {value: blocker, label: I can't work, synonyms: [blocked, stuck]}
                      - {value: major, label: There is a workaround}
                      - {value: minor, label: It's only cosmetic}

            - action_type: ai_ask
              action_id: ask_first_seen
              config:
                content: On which day did you first see it?
                required: false
                output:
                  - {get: first_seen, type: date, prefer: past, label: the day}

            - action_type: ai_ask
              action_id: ask_reproducible
              config:
                content: Can you make it happen again?
                output:
                  - {get: reproducible, type: boolean}

        - topic_id: steps
          condition: reproducible
          repeat: {until: not more, max: 20}
          actions:
            - action_type: ai_ask
              action_id: ask_step
              config:
                content: Tell me one step. What do you do?
                output:
                  - {get: steps, type: text, mode: append, label: the step}

            - action_type: ai_ask
              action_id: ask_more
              config:
                content: Is there another step?
                output:
                  - {get: more, type: boolean, scope: topic}

        - topic_id: contact
          actions:
            - action_type: ai_ask
              action_id: ask_email
              condition: severity == "blocker"
              config:
                content: We'll look at this first. Which e-mail address should we write to?
                output:
                  - {get: email, type: email}

            - action_type: ai_say
              action_id: thanks
              config:
                content: Thank you. The report is ready.
                require_acknowledgment: false
