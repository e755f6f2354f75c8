# yaml-language-server: $schema=askwright.schema.json
session:
  session_id: __NAME__
  session_name: Workshop feedback
  phases:
    - phase_id: feedback
      phase_name: Feedback
      topics:
        - topic_id: impressions
          topic_name: Impressions
          actions:
            - action_type: ai_ask
              action_id: ask_name
              config:
                content: Thanks for coming to the workshop. What should I call you?
                output:
                  - get: name
                    type: phrase
                    define: the person's name

            - action_type: ai_ask
              action_id: ask_rating
              config:
                content: From 1 to 5, how useful was it, ${name}?
                output:
                  - get: rating
                    type: integer
                    min: 1
                    max: 5

            - action_type: ai_say
              action_id: goodbye
              config:
                content: Thank you, ${name}. That is all.
                require_acknowledgment: false
