script: skill-tuning
encoder: false
tests:
  - name: an author complains of two things and takes no fix
    files: release-notes
    turns:
      - reply: my skill is slow and forgets its instructions halfway
        expect:
          phase: fixes
          says: ["SKILL.md:15 (CTX-003)", "SKILL.md:18 (MEM-001)"]
          variables: {focus_areas: [context, memory]}
      - reply: done
        expect:
          status: completed
          says: No file was changed
          documents:
            requirement-analysis.md: {says: ["Coverage: 100%", not say that a cause was found]}
            skill-report.md: {says: [Likely cause, constraint_injection (low risk)]}

  - name: a vague complaint is put right with a choice, in Chinese
    language: zh
    files: release-notes
    turns:
      - reply: 不太好用
        expect: {topic: concerns, says: 下面哪一项最接近}
      - reply: 指令遗忘
        expect:
          says: 可能的原因
          documents:
            requirement-analysis.md: {says: [维度拆解, Spec 匹配, 覆盖度评估, 歧义点, memory_loss]}

  - name: a vague complaint is put right in the author's own words
    files: release-notes
    set: {complaint: it is bad}
    turns:
      - reply: /why
        expect: {topic: concerns}
      - reply: the subagents hang since I upgraded
        expect: {says: [Nothing found, host program may be at fault, passages nearest]}

  - name: with no LLM a concern without patterns is not examined
    files: release-notes
    set: {complaint: the generated paragraphs are generic}
    expect:
      says: Not examined
      documents:
        skill-report.md: {says: DIM-001 has no detection pattern}

  - name: the complaint may come before the skill
    turns:
      - reply: it is slow
        expect: {says: "Which skill is it?"}
      - reply: ""
        files: patterns.yaml
        expect: {says: is not a skill}
      - reply: ""
        files: release-notes
        expect: {phase: fixes, variables: {complaint: it is slow}}
