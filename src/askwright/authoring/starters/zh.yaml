# yaml-language-server: $schema=askwright.schema.json
session:
  session_id: __NAME__
  session_name: 工作坊反馈
  phases:
    - phase_id: feedback
      phase_name: 反馈
      topics:
        - topic_id: impressions
          topic_name: 总体印象
          actions:
            - action_type: ai_ask
              action_id: ask_name
              config:
                content: 谢谢你来参加工作坊。请问怎么称呼你？
                output:
                  - get: 称呼
                    type: phrase
                    define: 对方的名字

            - action_type: ai_ask
              action_id: ask_rating
              config:
                content: ${称呼}，从 1 到 5 分，你觉得它有多大帮助？
                output:
                  - get: 评分
                    type: integer
                    min: 1
                    max: 5

            - action_type: ai_say
              action_id: goodbye
              config:
                content: 谢谢你，${称呼}。问题就这些。
                require_acknowledgment: false
