# The interview that `prompts.py` and `server.py` hold in free text.
session:
  session_id: visit
  phases:
    - phase_id: booking
      topics:
        - topic_id: pet
          actions:
            - action_type: ai_ask
              action_id: owner
              config:
                content: {en: "What is your name?", zh: 请问怎么称呼？}
                output: [{get: owner, type: phrase, define: the name of the pet's owner}]
            - action_type: ai_ask
              action_id: animal
              config:
                content: {en: "What kind of animal are you bringing?", zh: 您要带什么动物来？}
                output:
                  - get: animal
                    choices:
                      - {value: dog, label: {en: Dog, zh: 狗}}
                      - {value: cat, label: {en: Cat, zh: 猫}}
                      - {value: rabbit, label: {en: Rabbit, zh: 兔子}}
            - action_type: ai_ask
              action_id: age
              config:
                content: {en: "How many years old is it?", zh: 它几岁了？}
                output: [{get: age, type: integer, define: the pet's age in years}]
            - action_type: ai_ask
              action_id: trouble
              config:
                content: {en: "What seems to be the trouble?", zh: 它哪里不舒服？}
                output: [{get: trouble, define: the signs that the owner has noticed}]
            - action_type: ai_ask
              action_id: lasting
              config:
                content: {en: "How long has that been going on?", zh: 这种情况持续多久了？}
                output: [{get: lasting, type: duration}]
            - action_type: ai_ask
              action_id: vaccinated
              config:
                content: {en: "Has it been vaccinated this year?", zh: 今年打过疫苗吗？}
                output: [{get: vaccinated, type: boolean}]
            - action_type: ai_ask
              action_id: food
              config:
                content: {en: "What does it usually eat?", zh: 它平时吃什么？}
                output: [{get: food, define: the pet's usual diet}]
            - action_type: ai_ask
              action_id: hour
              config:
                content: {en: "At what time can you come tomorrow?", zh: 您明天几点能来？}
                output: [{get: hour, type: time}]
