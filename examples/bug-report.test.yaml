script: bug-report.yaml
today: 2026-03-11
tests:
  - name: a blocked user gives the steps and an address
    turns:
      - The export button does nothing.
      - reply: I'm completely stuck
        expect: {variables: {severity: blocker}}
      - reply: on Monday
        expect: {variables: {first_seen: 2026-03-09}}
      - yes, every time
      - Open a report with no rows.
      - yes
      - Click Export.
      - no
      - reply: write to sam@example.com
        expect:
          status: completed
          documents:
            bug-report.md:
              says: ["First seen: 9 March 2026", 2. Click Export., sam@example.com]

  - name: a rare cosmetic bug needs neither
    turns:
      - The logo flickered once.
      - 3
      - I don't know
      - reply: no
        expect:
          status: completed
          unset: [first_seen, steps, email]
