"""Vague words where a test needs a number or a rule."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.gap import Gap, as_asked
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Match, Text, likeness
from askwright.workflows.testdesign.model import Analysis, Level, Measure

# Each sort of vagueness, its level, and what the figure that would settle it measures.
_SORTS: tuple[tuple[str, Level, Measure | None], ...] = (
    ("count", "blocking", "count"),
    ("duration", "blocking", "duration"),
    ("amount", "blocking", "value"),
    ("discretion", "blocking", None),
    ("moment", "suggested", "duration"),
    ("size", "suggested", "size"),
    ("length", "suggested", "length"),
    ("limit", "suggested", "value"),
    ("frequency", "suggested", "duration"),
    ("speed", "suggested", "duration"),
    ("load", "suggested", "count"),
    ("manner", "suggested", None),
    ("degree", "suggested", "value"),
    ("subset", "suggested", None),
    ("hedge", "suggested", None),
    ("list", "optional", None),
    ("quality", "optional", None),
)
_LOOSE: tuple[Measure, ...] = ("value", "count")


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Vague words, unless a figure for the same thing is given here or elsewhere."""
    for line in corpus.rules:
        for gap, phrase in vague_words(line, analysis.language):
            if not gap.expects or not _given(corpus, line, phrase, gap.expects):
                yield gap


def vague_words(line: Line, language: str) -> Iterator[tuple[Gap, Text]]:
    """Each vague phrase of a line, with the words that say what it is about."""
    gist = line.gist
    taken: set[int] = set()
    for sort, level, measure in _SORTS:
        match = gist.find(f"vague.{sort}")
        if not match or match.start() in taken or gist[: match.start()].find("vague.denied"):
            continue
        taken.update(range(*match.span()))
        phrase, clause = line.part(match), line.clause_at(match.start())
        if sort == "count" and not gist.find("vague.decides"):
            continue
        words: dict[str, object] = {
            "phrase": phrase.without("vague.preposition"),
            "clause": clause,
            "things": line.part(match, "things"),
        }
        variant = "count_times" if sort == "count" and phrase.find("vague.times") else sort
        if event := _event(line, match, sort, language):
            variant, words = f"{sort}_of", {**words, "event": event}
        subject = line.part(match, "things") or line.part(match, "what")
        about = subject.text or (clause.text if measure else phrase.text)
        gap = Gap(f"vague.{variant}", line, level, about, words, expects=measure)
        yield gap, subject if subject.terms else clause.without(f"vague.{sort}")


def _event(line: Line, match: Match, sort: str, language: str) -> str:
    """What the vague words govern, ready to be asked about: "is the account locked"."""
    if sort == "count" and line[: match.start()].is_only("vague.after"):
        return as_asked(line[match.end() :].trimmed().without("vague.duration"), language)
    if sort == "duration" and line.part(match).opens("vague.lasting"):
        start, _ = line.clause_span(match.start())
        return as_asked(line[start : match.start()].without("vague.opening"), language)
    return ""


def _given(corpus: Corpus, line: Line, topic: Text, measure: Measure) -> bool:
    def settles(words: Text) -> bool:
        found = {each.measure for each in quantities_in(words) if each.value != 1 or each.unit}
        if measure == "value":
            return bool(found)
        return measure in found or (measure in _LOOSE and None in found)

    own = [clause for clause in line.clauses if measure not in _LOOSE or clause.terms & topic.terms]
    if any(
        settles(clause)
        for clause in own
        if measure != "value" or likeness(clause.terms, topic.terms) > 0.5
    ):
        return True
    terms = corpus.telling(topic.terms)
    others = corpus.sharing(terms, line, 0.6) if terms else []
    return any(
        settles(other) and len(other.terms & topic.terms) > (len(terms) > 1) for other in others
    )
