"""The small parts of a sentence that several kinds of item need."""

from askwright.workflows.testdesign.analysis.text import Text


def message_in(words: Text) -> str:
    """The exact text that is said to be shown."""
    shown = words.find("sentences.shows")
    return next(iter(words[shown.start() :].quotations), "") if shown else ""


def otherwise_in(words: Text) -> str:
    """What follows an "otherwise"."""
    match = words.unquoted.find("sentences.otherwise")
    return str(words[match.end() :]) if match else ""


def other_side(words: Text, outcome: Text) -> str:
    """What holds where a condition does not. After a demand, "or else" is about that demand."""
    otherwise = Text(otherwise_in(words), words.language)
    return "" if outcome.find("limits.needs") and turns_away(otherwise) else otherwise.text


def turns_away(outcome: Text) -> bool:
    """Whether the outcome is a refusal, or nothing but a message."""
    return bool(outcome.find("sentences.refusal") or message_in(outcome))


def actor_of(words: Text) -> str:
    """The role that the sentence opens with, in the singular."""
    return role_name(words.part(words.opens("sentences.acts"), "role"))


def role_name(role: Text) -> str:
    """A role as it is listed: no article, singular, with a capital."""
    name = role.without("sentences.role_filler").text
    if plural := Text(name, role.language).find("sentences.plural"):
        name = name[: plural.start("ending")]
    return name[:1].upper() + name[1:]


def listed(words: Text) -> tuple[str, ...]:
    """The items of "a, b or c"."""
    return tuple(each.text.strip("\"'“”‘’「」() ") for each in words.split("sentences.separator"))
