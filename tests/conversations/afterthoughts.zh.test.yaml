script: removal.yaml
language: zh
today: 2026-03-04
tests:
  - name: a choice named where it answers nothing is offered as a change
    set: &named {name: 方宁}
    turns:
      - 面包车
      - reply: 给我派卡车好了
        expect: {says: 把车型改为卡车, variables: {vehicle: van}}
      - reply: 对，东西挺多的
        expect: {variables: {vehicle: lorry}, action: ask_parking, unset: [parking]}

  - name: breaking in about an earlier answer does not answer an open question
    set: *named
    turns:
      - 面包车
      - 没有
      - reply: 等一下，邻居说楼下的车位可以借给我们用
        expect: {unset: [address]}
      - reply: 改吧
        expect: {variables: {parking: true}, action: ask_address}

  - name: a figure of the last open answer is changed where it stands
    set: *named
    turns:
      - 面包车
      - 有
      - 长宁区愚园路18号
      - reply: 抱歉，是28号
        expect: {unset: [day, movers]}
      - reply: 对
        expect: {variables: {address: 长宁区愚园路28号}}

  - name: outputs may be given one by one
    set: &placed {name: 方宁, vehicle: van, parking: true, address: 上海}
    turns:
      - 周五
      - 七点半
      - reply: 早上
        expect: {variables: {time: "07:30"}, status: waiting}
      - reply: 3
        expect: {action: ask_furniture}

  - name: a day after which all will do is confirmed
    set: *placed
    turns:
      - reply: 3月16号之后
        expect: {unset: [day], says: '16'}

  - name: an answer beside a doubtful change is kept, and the change can be amended
    set: *placed
    turns:
      - 周四，两位师傅
      - reply: 上午十一点，看看周五有没有车
        expect: {variables: {day: 2026-03-05}}
      - reply: 不，周六
        expect: {variables: {day: 2026-03-07, time: "11:00"}, action: ask_furniture}

  - name: an afterthought is offered for the list, and not stored as the open answer
    set: &booked {name: 方宁, vehicle: van, parking: true, address: 上海, day: 2026-03-06, time: "11:00", movers: 2}
    turns:
      - 书桌、钢琴
      - reply: 衣柜也要
        expect: {unset: [worries]}
      - reply: 是的
        expect: {variables: {furniture: [书桌, 钢琴, 衣柜]}, says: 加上“衣柜”}

  - name: what seemed an afterthought can still be the answer
    set: *booked
    turns:
      - 书桌、钢琴
      - 镜子也要
      - reply: 那就是我的回答
        expect: {variables: {worries: 镜子也要}}

  - name: an item is removed by a part of its name
    set: *booked
    turns:
      - 书桌、立式钢琴
      - reply: 钢琴就算了，已经卖了
        expect: {unset: [worries]}
      - reply: 对
        expect: {variables: {furniture: [书桌]}, says: 去掉“立式钢琴”}

  - name: a figure for an earlier lap does not answer this one
    set: *booked
    turns:
      - 书桌、钢琴
      - 别刮到地板
      - 200
      - reply: 书桌花了250
        expect: {says: 把价格（书桌）改为250}
      - reply: 对
        expect: {says: 钢琴多少钱}
      - reply: 钢琴900，比书桌贵
        expect: {status: completed}

  - name: the figure of a code is no number
    set: *booked
    turns:
      - 书桌
      - 别刮到地板
      - reply: 型号是M4
        expect: {status: waiting}
