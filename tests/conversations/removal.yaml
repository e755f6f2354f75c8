session:
  session_id: removal
  phases:
    - phase_id: quote
      topics:
        - topic_id: move
          actions:
            - action_type: ai_ask
              action_id: ask_name
              config:
                content: {en: "What is your name?", zh: 请问您的姓名？}
                output: [{get: name, type: phrase, label: {en: name, zh: 姓名}}]
            - action_type: ai_ask
              action_id: ask_van
              config:
                content: {en: "Would you like a van or a lorry?", zh: 要面包车还是卡车？}
                output:
                  - get: vehicle
                    type: choice
                    label: {en: vehicle, zh: 车型}
                    choices:
                      - {value: van, label: {en: van, zh: 面包车}}
                      - {value: lorry, label: {en: lorry, zh: 卡车}}
            - action_type: ai_ask
              action_id: ask_parking
              config:
                content: {en: "Is there parking?", zh: 有车位吗？}
                output: [{get: parking, type: boolean, label: {en: parking, zh: 车位}}]
            - action_type: ai_ask
              action_id: ask_address
              config:
                content: {en: "What is the address?", zh: 地址是哪里？}
                output: [{get: address, type: text, label: {en: address, zh: 地址}}]
            - action_type: ai_ask
              action_id: ask_when
              config:
                content: {en: "Which day, what time, and how many movers?", zh: 哪天几点搬？要几位师傅？}
                output:
                  - {get: day, type: date, label: {en: day, zh: 日期}}
                  - {get: time, type: time, label: {en: time, zh: 时间}}
                  - {get: movers, type: integer, label: {en: movers, zh: 师傅}}
        - topic_id: load
          actions:
            - action_type: ai_ask
              action_id: ask_furniture
              config:
                content: {en: "Which furniture is going?", zh: 有哪些家具？}
                output: [{get: furniture, type: list, label: {en: furniture, zh: 家具}}]
            - action_type: ai_ask
              action_id: ask_worries
              config:
                content: {en: "What should we be careful about?", zh: 有什么要注意的？}
                output: [{get: worries, type: text}]
        - topic_id: piece
          repeat: {over: furniture, item: piece}
          actions:
            - action_type: ai_ask
              action_id: ask_price
              config:
                content: {en: "What did the ${piece} cost?", zh: "${piece}多少钱买的？"}
                output: [{get: price, type: number, scope: topic, label: {en: price, zh: 价格}}]
