script: customer-interview.yaml
tests:
  - name: each tool is asked about, and only a low score is followed up
    language: en
    turns:
      - reply: I'm Priya, and there are twelve of us
        expect: {variables: {name: Priya, team_size: 12}}
      - reply: a spreadsheet and Trello
        expect: {says: spreadsheet}
      - four
      - Nobody sees who changed what.
      - reply: 9
        expect:
          status: completed
          documents:
            customer-notes.md:
              says: ["| 4 | Nobody sees who changed what. |", "| Trello | 9 | |"]

  - name: with an LLM, it writes the takeaway
    language: zh
    set: {name: 小林, team_size: 5, tools: [飞书]}
    turns:
      - reply: 8
        model: {takeaway: 他们对现有工具满意。}
        expect:
          variables: {takeaway: 他们对现有工具满意。}
          says: 谢谢你，小林。
