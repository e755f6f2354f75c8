"""What a tester can see after an action, as far as the action's own words entail it."""

from itertools import islice

import regex

from askwright.language import LANGUAGES, Grammar, fold, table
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.cases.words import Words, bare, says

RULES = Grammar("case_effects", LANGUAGES, LANGUAGE_FILES)

_MOST_VERBS = 3
_EFFECTS = (
    "signs_in",
    "signs_out",
    "registers",
    "receives",
    "shows",
    "finds",
    "creates",
    "removes",
    "changes",
    "has",
    "exports",
    "brings_in",
    "sends",
    "orders",
    "sets_state",
)


def effect_of(action: str, words: Words) -> str:
    """To delete an item leaves no item. A verb that is unknown, or is negated, gives nothing."""
    joints = RULES["and_then"].finditer(fold(action))
    further = 0 if says("negation", action) else _MOST_VERBS
    parts = [action, *(action[joint.end() :].strip() for joint in islice(joints, further))]
    return words.sentences(*(_first_effect(part, words) for part in parts))


def _first_effect(action: str, words: Words) -> str:
    action = _without(RULES["lead_in"].match(fold(action)), bare(action))
    for effect in _EFFECTS:
        if verb := RULES[effect].match(fold(action)):
            thing = _thing(action[verb.end() :])
            if thing or "{thing}" not in words.table["effect"][effect]:
                state = _forms(words, "state_after").get(fold(verb[0]).removesuffix("s"), verb[0])
                return words(f"effect.{effect}", thing=_retold(thing, words), state=state)
    return ""


def aim_shown(aim: str, role: str, words: Words) -> str:
    """A story's "so that" as a result, if it is something that happens and not a benefit."""
    aim = _without(RULES["aim_opener"].match(fold(aim)), bare(aim))
    folded = fold(aim)
    if not aim or RULES["benefit"].search(folded):
        return ""
    if able := RULES["is_able"].match(folded):
        action = aim[able.end() :].strip()
        is_concrete = effect_of(action, words) or RULES["next_action"].match(fold(action))
        return words("effect.able", role=role, action=_retold(action, words)) if is_concrete else ""
    if RULES["happening"].match(folded):
        return _retold(aim, words)
    return effect_of(aim, words)


def _without(opening: regex.Match[str] | None, text: str) -> str:
    return text[opening.end() if opening else 0 :].strip()


def _thing(rest: str) -> str:
    """The verb's object, less how and when it is done."""
    end = RULES["after_thing"].search(fold(rest))
    thing = bare(rest[: end.start() if end else None])
    return "" if RULES["no_thing"].match(fold(thing)) else thing


def _forms(words: Words, name: str) -> dict[str, str]:
    forms: dict[str, str] = table(words.language, "case_effects", LANGUAGE_FILES)[name]
    return forms


def _retold(text: str, words: Words) -> str:
    """A story speaks as "I", and a case of "the user"."""
    others = _forms(words, "third_person")
    return " ".join(others.get(word, word) for word in text.split())
