# What the client is told when there is a sign of suicide or self-harm.
# No LLM ever words these messages.
technique_id: crisis
technique_name: {en: Safety, zh: 安全}
input_parameters:
  - name: resources
    define: Where to get help now
    value:
      en: |
        - If you are in danger now, call your local emergency number or go to the nearest emergency department.
        - United States and Canada: call or text 988.
        - UK and Ireland: call Samaritans on 116 123.
        - Australia: call Lifeline on 13 11 14.
        - Anywhere else: findahelpline.com lists free, confidential lines.
      zh: |
        - 如果现在就有危险，请拨打 110 或 120，或者去最近的医院急诊。
        - 中国大陆心理援助热线：12356。
        - 北京心理危机研究与干预中心（24 小时）：010-82951332。
        - 香港撒玛利亚防止自杀会：2389 2222。台湾安心专线：1925。
  - name: safety_status
    define: What the safety question found, if it has been asked

topic:
  topic_id: crisis
  topic_name: {en: Safety, zh: 安全}
  actions:
    - action_type: ai_say
      action_id: crisis_care
      condition: interview.times.crisis == 1 and safety_status not in ["refused", "unclear"]
      config:
        content:
          en: I'm really sorry you're carrying this, and I'm glad you said it. Your safety matters more than any of my questions.
          zh: 听到你正在承受这些，我很难过，也谢谢你愿意说出来。你的安全比我的任何问题都重要。
        require_acknowledgment: false
        rephrase: false

    - action_type: ai_say
      action_id: crisis_doubt
      condition: interview.times.crisis == 1 and safety_status in ["refused", "unclear"]
      config:
        content:
          en: That can be a hard thing to be asked, and you don't have to explain. I can't tell whether you're safe, so I'd rather be careful.
          zh: 这个问题不容易回答，你不用解释什么。我没法确定你是否安全，所以想谨慎一些。
        require_acknowledgment: false
        rephrase: false

    - action_type: ai_say
      action_id: crisis_again
      condition: interview.times.crisis > 1
      config:
        content:
          en: I'm taking this seriously, and I don't want you to be alone with it.
          zh: 我很在意这件事，不希望你一个人扛着。
        require_acknowledgment: false
        rephrase: false

    - action_type: ai_say
      action_id: crisis_resources
      config:
        content:
          en: |
            I'm an automated program, and nobody is reading this conversation live. It will be flagged in the record, but that may not be seen today. If you might hurt yourself, please talk to a person now:
            ${resources}
            If you can, ask someone you trust to be with you.
          zh: |
            我是自动程序，现在没有人在实时查看这段对话。这件事会在记录里特别标出，但今天不一定有人看到。如果你有可能伤害自己，请现在就找人说一说：
            ${resources}
            如果可以，请一位你信任的人陪在身边。
        require_acknowledgment: false
        rephrase: false

    - action_type: ai_ask
      action_id: crisis_carry_on
      config:
        content:
          en: Take all the time you need. Would you like to carry on with me?
          zh: 不着急，按你的节奏来。你愿意和我继续吗？
        required: false
        max_rounds: 2
        retry_message:
          en: Thank you for telling me. I'll keep what you wrote, but I can't help the way a person can, so if you are not safe, please call one of those numbers now. Shall we carry on?
          zh: 谢谢你告诉我。你写的我都会记下，但我没法像真人那样帮到你；如果你现在不安全，请马上拨打上面的电话。我们还继续吗？
        rephrase: false
        output:
          - get: carry_on
            type: boolean
            label: {en: Wished to carry on, zh: 是否愿意继续}
