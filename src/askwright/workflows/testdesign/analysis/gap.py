"""What a detector works from, what it finds, and how that is put as a question."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries
from askwright.workflows.testdesign.model import Analysis, Level, Measure, Question, Source

_LONGEST_PHRASE = 140


@dataclass(frozen=True)
class Gap:
    """Something that the material leaves open."""

    wording: str
    """Its entry in `questions.toml`, as `kind.variant`."""
    line: Line | None
    level: Level
    about: str = ""
    """Gaps with the same wording that are about the same thing are one question."""
    words: Mapping[str, object] = field(default_factory=dict)
    """What fills the wording, beside `about`."""
    options: tuple[str, ...] = ()
    other: Line | None = None
    expects: Measure | None = None

    def question(self, language: str) -> Question:
        """The gap as a question without an id."""
        kind, variant = self.wording.split(".")
        wording = entries(language, "questions")[kind][variant]
        words = {"about": self.about, **self.words}
        filled = {name: _shortened(str(value)) for name, value in words.items()}
        source = self.line.source if self.line else Source()
        text = wording["text"].format(**filled)
        return Question(
            level=self.level,
            text=text[:1].upper() + text[1:],
            quote=source.quote,
            kind=kind,
            about=self.about,
            expects=self.expects,
            trigger=wording.get("trigger", "").format(**filled),
            untestable=wording["untestable"].format(**filled),
            options=self.options or tuple(o.format(**filled) for o in wording.get("options", ())),
            feature=self.line.feature if self.line else "",
            source=source,
            also=(self.other.source,) if self.other else (),
            key=f"{self.wording}:{self.about.casefold()}",
        )


Detector = Callable[[Corpus, Analysis], Iterable[Gap]]


def as_asked(statement: Text, language: str) -> str:
    """ "The account is locked" as "is the account locked"; empty if it cannot be turned so."""
    match = statement.language == language and statement.opens("gaps.statement")
    if not match:
        return ""
    subject, verb, rest = (statement.part(match, name).text for name in ("who", "verb", "rest"))
    if not subject[:2].isupper():
        subject = subject[:1].lower() + subject[1:]
    return f"{verb} {subject} {rest}"


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST_PHRASE else words[: _LONGEST_PHRASE - 1] + "…"
