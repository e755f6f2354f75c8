"""Free-text replies to `visit.yaml`. They vary, so that no cache of readings can flatter a run."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("visit.yaml")

_CHOICES = {
    "en": {
        "name": ["Sam", "Priya", "Noor", "Alex", "Maria", "Tom", "Ingrid", "Kofi", "Lena", "Omar"],
        "animal": ["dog", "cat", "rabbit"],
        "colour": ["black", "white", "grey", "brown", "ginger", "spotted", "big", "tiny"],
        "sign": ["limping", "coughing", "scratching", "sneezing", "hiding", "shivering"],
        "food": ["dry pellets", "boiled chicken", "tinned food", "fresh greens", "rice and fish"],
    },
    "zh": {
        "name": ["小林", "王芳", "李明", "陈静", "阿杰", "赵磊", "周敏", "小雨", "刘洋", "孙悦"],
        "animal": ["狗", "猫", "兔子"],
        "colour": ["黑色", "白色", "灰色", "棕色", "橘色", "带斑点", "很胖", "很瘦"],
        "sign": ["咳嗽", "挠痒", "打喷嚏", "发抖", "躲起来", "呕吐"],
        "food": ["干粮", "水煮鸡肉", "罐头", "新鲜蔬菜", "米饭和鱼"],
    },
}
_REPLIES = {
    "en": {
        "owner": "Hello there, you can call me {name}",
        "animal": "I'm bringing my {colour} {animal} in with me",
        "age": "Our {colour} {animal} is {n} years old now",
        "trouble": "He keeps {sign} and has left his {food} {n} times since the weekend",
        "lasting": "The {sign} has been going on for {n} days",
        "vaccinated": "Yes, the {colour} {animal} had all {n} shots in the spring",
        "food": "Mostly {food}, about {grams} grams in the morning and a bit more at night",
        "hour": "I could bring the {animal} at {hour}:{minute} pm",
    },
    "zh": {
        "owner": "你好，叫我{name}就行",
        "animal": "我带的是一只{colour}的{animal}",
        "age": "我家{colour}的{animal}今年{n}岁了",
        "trouble": "它老是{sign}，从周末到现在有{n}顿{food}没吃完",
        "lasting": "{sign}的情况已经持续{n}天了",
        "vaccinated": "打过，春天带这只{colour}的{animal}打了{n}针",
        "food": "主要吃{food}，早上大概{grams}克，晚上再多给一点",
        "hour": "我下午{hour}点{minute}分可以带{animal}过来",
    },
}


def reply_to(action, language, chance):
    """An answer to the question with this id, drawn from a `random.Random`."""
    words = {key: chance.choice(options) for key, options in _CHOICES[language].items()}
    numbers = {"n": (2, 15), "grams": (20, 400), "hour": (1, 6), "minute": (10, 60)}
    words |= {key: chance.randrange(*span) for key, span in numbers.items()}
    return _REPLIES[language][action].format(**words)
