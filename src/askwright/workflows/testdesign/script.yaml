session:
  session_id: test-design
  session_name: {en: Test design, zh: 测试设计}
  description:
    en: Clarifies a requirements document, then plans the tests and writes the cases.
    zh: 先澄清需求文档，再制定测试策略并编写用例。

  example:
    files: [{en: example/room-booking.md, zh: example/room-booking.zh.md}]

  declare:
    - name: system
      define: The name of the system under test
    - name: time_available
      define: The time there is for testing, such as "3 days"
    - name: unattended
      define: Set by --yes, which confirms every gate

  phases:
    - phase_id: clarify
      phase_name: {en: Clarify, zh: 需求澄清}
      topics:
        - topic_id: intake
          topic_name: {en: Intake, zh: 信息收集}
          actions:
            - {action_type: td_intake, action_id: take_in}
        - topic_id: analysis
          topic_name: {en: Analysis, zh: 需求分析}
          actions:
            - {action_type: td_analysis, action_id: analyse}
        - topic_id: alignment
          topic_name: {en: Alignment, zh: 共识对齐}
          actions:
            - {action_type: td_align, action_id: align}

    - phase_id: strategy
      phase_name: {en: Strategy, zh: 测试策略}
      topics:
        - topic_id: strategy_review
          topic_name: {en: Risks and priorities, zh: 风险与优先级}
          actions:
            - {action_type: td_strategy, action_id: strategy}

    - phase_id: cases
      phase_name: {en: Cases, zh: 用例设计}
      topics:
        - topic_id: case_review
          topic_name: {en: Review of the cases, zh: 用例评审}
          actions:
            - {action_type: td_cases, action_id: cases}

    - phase_id: delivery
      phase_name: {en: Delivery, zh: 交付}
      topics:
        - topic_id: handover
          topic_name: {en: Documents and exports, zh: 文档与导出}
          actions:
            - {action_type: td_delivery, action_id: delivery}
