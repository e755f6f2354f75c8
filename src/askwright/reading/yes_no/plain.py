"""The plain yes or no that gates and confirmations wait for."""

import regex

from askwright.language import LANGUAGES, Grammar
from askwright.reading.phrasing import made_of, respelled
from askwright.reading.reply import Reply

_LONGEST = 100
# A question mark, an ellipsis, quotation marks or an unlisted emoji all cast doubt on a "yes".
_CALM_PUNCTUATION = regex.compile(r"(?:[\s,!;、~—\-\ufe0f\p{Emoji_Modifier}]|[.。](?![.。]))*")


def plain_yes_no(reply: Reply) -> bool | None:
    """True or False if the whole reply is a plain agreement or refusal, and otherwise None."""
    if len(reply.text) > _LONGEST:
        return None
    text = respelled(reply).text
    grammar = Grammar("agreement", LANGUAGES)
    said = set(made_of(text, grammar, ("yes", "no", "courtesy"), _CALM_PUNCTUATION)) - {"courtesy"}
    if len(said) != 1 or grammar["doubtful"].search(text):
        return None
    return said == {"yes"}
