script: __SCRIPT__
tests:
  - name: 参加者用自己的话回答
    turns:
      - reply: 叫我小林就好
        expect:
          variables: {称呼: 小林}
          says: 多大帮助
      - reply: 我给四分
        expect:
          variables: {评分: 4}
