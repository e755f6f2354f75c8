session:
  session_id: trip
  phases:
    - phase_id: plan
      topics:
        - topic_id: traveller
          actions:
            - action_type: ai_ask
              action_id: ask_name
              config:
                content: {en: "What is your name?", zh: 怎么称呼你？}
                why: {en: It goes on the ticket., zh: 票上要写名字。}
                output: [{get: name, define: the person's name, label: {en: name, zh: 名字}}]
            - action_type: ai_ask
              action_id: ask_age
              config:
                content: {en: "How old are you?", zh: 你多大了？}
                output: [{get: age, define: age in years, label: {en: age, zh: 年龄}}]
            - action_type: ai_ask
              action_id: ask_guardian
              condition: age < 18
              config:
                content: {en: "Who is travelling with you?", zh: 谁陪你一起去？}
                output: [{get: guardian, type: text}]
            - action_type: ai_think
              action_id: badge
              config:
                output: [{get: badge, fallback: "${name} (${age})"}]
            - action_type: ai_say
              action_id: welcome
              config:
                content: {en: Welcome aboard., zh: 欢迎同行。}
                require_acknowledgment: false
        - topic_id: journey
          actions:
            - action_type: ai_ask
              action_id: ask_journey
              config:
                content: {en: "On which day do you leave, and for how long?", zh: 哪天出发？去多久？}
                output:
                  - {get: day, type: date, label: {en: the day, zh: 出发日期}}
                  - {get: stay, type: duration, label: {en: the length of stay, zh: 天数}}
            - action_type: ai_ask
              action_id: ask_luggage
              config:
                content: {en: "What will you pack?", zh: 要带些什么？}
                required: false
                output: [{get: luggage, type: list, label: {en: luggage, zh: 行李}}]
            - action_type: ai_ask
              action_id: ask_hopes
              config:
                content: {en: "What do you hope for from this trip?", zh: 对这次旅行有什么期待？}
                output: [{get: hopes, type: text}]
