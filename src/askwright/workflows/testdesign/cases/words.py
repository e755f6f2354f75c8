"""The wording of cases and of the strategy, and how the material's words are fitted into it."""

from collections.abc import Iterable

import regex

from askwright.language import LANGUAGES, Grammar, fold, table
from askwright.language.display import listed, sentences
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.wording import Phrasebook

CUES = Grammar("case_cues", LANGUAGES, LANGUAGE_FILES)

_ENDING = " \t\n.,;:。，；：、"
_TERM = regex.compile(r"[\p{Latin}]{2,}|\d+(?:\.\d+)?|\p{Han}+")
_HAN = regex.compile(r"\p{Han}")
_CLAUSE_END = regex.compile(r"[，;；。]|,(?!\d)|\.(?= \p{Lu})")
_QUOTED = regex.compile(r'"[^"]{1,300}"')
_STEM = 5
_TITLE_WIDTH = 110


class Words(Phrasebook):
    """The sentences of cases, or of the strategy."""

    def __init__(self, language: str, name: str = "cases") -> None:
        super().__init__(language, name)

    def listed(self, items: Iterable[str]) -> str:
        return listed(list(items), self.language)

    def sentences(self, *texts: str) -> str:
        """Each different text as a sentence, one after another."""
        different = dict.fromkeys(capital(bare(text)) for text in texts if bare(text))
        stop = table(self.language, "cases", LANGUAGE_FILES)["full_stop"]
        ended = [text if text[-1] in "?!？！…" else text + stop for text in different]
        return sentences(self.language, *ended)


def bare(text: str) -> str:
    """The text without the punctuation that ends it, to go inside a sentence."""
    return text.strip().rstrip(_ENDING)


def inline(text: str) -> str:
    """The sentence as a part of another, without the capital of "The"."""
    text = bare(text)
    return text[0].lower() + text[1:] if CUES["opening_word"].match(fold(text)) else text


def capital(text: str) -> str:
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.islower() else text


def clipped(text: str, width: int = _TITLE_WIDTH) -> str:
    """The text on one line of about this width, where a Chinese character takes two places."""
    text = " ".join(bare(text).split())
    room = width // 2 if _HAN.search(text) else width
    if len(text) <= room:
        return text
    head = text[:room]
    return bare(head.rpartition(" ")[0] if " " in head[room // 2 :] else head) + "…"


def says(cue: str, text: str) -> bool:
    """Whether the text holds one of the words of this rule of `case_cues.toml`."""
    return bool(CUES[cue].search(fold(text)))


def clauses_of(text: str) -> list[str]:
    return [bare(clause) for clause in _CLAUSE_END.split(text) if bare(clause)]


def last_clause(text: str) -> str:
    """The clause in which the text breaks off; empty if it ends with a comma."""
    return _CLAUSE_END.split(text)[-1].lstrip()


def occasion_in(text: str) -> str:
    """The part of a sentence that says when it applies, if it has one."""
    unquoted = _QUOTED.sub(lambda quote: "x" * len(quote[0]), fold(text))
    found = CUES["occasion"].search(unquoted)
    return bare(text[found.start() : found.end()]) if found else ""


def without_opener(occasion: str) -> str:
    """The event of "when it is saved", to follow a colon."""
    opener = CUES["on_event"].match(fold(occasion))
    return occasion[opener.end() :].strip() if opener else occasion


def terms(text: str) -> frozenset[str]:
    """What a text is about: its numbers, word stems and pairs of Chinese characters."""
    found: set[str] = set()
    for term in _TERM.findall(CUES["filler"].sub(" ", fold(text))):
        if _HAN.match(term):
            found.update(term[start : start + 2] for start in range(max(1, len(term) - 1)))
        else:
            found.add(term.removesuffix("s")[:_STEM] if term.isalpha() else term)
    return frozenset(found)


def likeness(first: frozenset[str], second: frozenset[str]) -> float:
    """The share of their terms that two texts have in common."""
    return len(first & second) / (len(first | second) or 1)


def names(text: str, name: str) -> bool:
    """Whether the text holds the name as a word of its own, or its plural."""
    pattern = rf"(?<!\p{{Latin}}){regex.escape(fold(name))}s?(?!\p{{Latin}})"
    return fold(name) in fold(text) and bool(regex.search(pattern, fold(text)))
