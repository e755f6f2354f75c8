script: __SCRIPT__
tests:
  - name: a guest answers in their own words
    turns:
      - reply: oh, just call me Sam
        expect:
          variables: {name: Sam}
          says: how useful
      - reply: I'd give it a four
        expect:
          variables: {rating: 4}
