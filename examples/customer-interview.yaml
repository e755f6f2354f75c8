# Two languages, several outputs in one question, a topic for each item of a list, and ai_think.
session:
  session_id: customer-interview
  session_name: {en: Customer interview, zh: 客户访谈}
  documents:
    - name: customer-notes.md
      content:
        en: |
          # Interview with {{ name }}

          A team of {{ team_size }}. {{ takeaway }}

          | Tool | Score | What is missing |
          | --- | --- | --- |
          {% for lap in interview.topics.each_tool %}
          | {{ lap.tool }} | {{ lap.score }} | {{ lap.missing or "" }} |
          {% endfor %}
        zh: |
          # {{ name }}的访谈

          团队有 {{ team_size }} 人。{{ takeaway }}

          | 工具 | 评分 | 不足 |
          | --- | --- | --- |
          {% for lap in interview.topics.each_tool %}
          | {{ lap.tool }} | {{ lap.score }} | {{ lap.missing or "" }} |
          {% endfor %}
  phases:
    - phase_id: interview
      phase_name: {en: Your tools, zh: 你们的工具}
      topics:
        - topic_id: background
          actions:
            - action_type: ai_ask
              action_id: ask_who
              config:
                content:
                  en: What's your name, and how many people are on your team?
                  zh: 请问怎么称呼？你们团队有多少人？
                output:
                  - get: name
                    define: the person's name
                    label: {en: your name, zh: 称呼}
                  - get: team_size
                    type: integer
                    min: 1
                    define: number of people on the team
                    label: {en: the size of your team, zh: 团队人数}

            - action_type: ai_ask
              action_id: ask_tools
              config:
                content:
                  en: Which tools do you plan your work with?
                  zh: 你们用哪些工具安排工作？
                output:
                  - {get: tools, type: list, label: {en: your tools, zh: 工具}}

        - topic_id: each_tool
          repeat: {over: tools, item: tool}
          actions:
            - action_type: ai_ask
              action_id: ask_score
              config:
                content:
                  en: From 0 to 10, how well does ${tool} serve you?
                  zh: 从 0 到 10 分，你给${tool}打几分？
                output:
                  - {get: score, type: integer, min: 0, max: 10, scope: topic, label: {en: the score, zh: 评分}}

            - action_type: ai_ask
              action_id: ask_missing
              condition: score < 7
              config:
                content:
                  en: What is ${tool} missing?
                  zh: ${tool}还缺什么？
                output:
                  - {get: missing, type: text, mode: append}

        - topic_id: wrap_up
          actions:
            - action_type: ai_think
              action_id: sum_up
              config:
                think_goal: Say in one sentence what this customer most needs.
                input_variables: [tools, missing]
                output:
                  - get: takeaway
                    fallback: {en: "They use ${tools}.", zh: "他们在用${tools}。"}

            - action_type: ai_say
              action_id: thanks
              config:
                content: {en: "Thank you, ${name}.", zh: "谢谢你，${name}。"}
                require_acknowledgment: false
