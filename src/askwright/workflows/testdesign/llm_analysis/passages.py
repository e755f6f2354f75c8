"""The material in parts small enough for one request, and the check of a quote against it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import regex

from askwright.documents.material import Material
from askwright.documents.readers.typography import width
from askwright.language import fold, table
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.doubts import is_specific
from askwright.workflows.testdesign.analysis.lines import Line, lines_of
from askwright.workflows.testdesign.model import Analysis, Item, Source

_NOT_WORDS = regex.compile(r"(?!(?<=\d)[.,](?=\d))[^\w<>=≤≥%]")
_PASSAGE_WIDTH = 8000
_SHORTEST_QUOTE = 8

Spot = tuple[str, str, str]


@dataclass(frozen=True)
class Finding:
    """Something that the model found and that the words of the material allow."""

    item: Item
    lines: Sequence[Line]
    statement: str
    """What must be true for the item to be right."""


@dataclass(frozen=True)
class Passage:
    """Some consecutive lines, and what is known about them already."""

    lines: Sequence[Line]
    corpus: Corpus
    analysis: Analysis
    known: Mapping[Spot, set[str]]
    language: str
    model: str

    def find(self, quote: str) -> Line | None:
        """The line that has these words. Case, spaces and punctuation may differ."""
        wanted = bare(quote)
        having = [line for line in self.lines if wanted and wanted in bare(line.text)]
        whole = [line for line in having if wanted == bare(line.text)]
        return next(iter(having if not whole and width(wanted) >= _SHORTEST_QUOTE else whole), None)

    def known_of(self, line: Line) -> set[str]:
        """The sorts of item that the analysis has from this line."""
        return self.known.get(_spot(line.source), set())

    def source(self, line: Line) -> Source:
        return line.source.model_copy(update={"made_by": self.model})


def passages_of(
    analysis: Analysis, materials: Sequence[Material], language: str, model: str
) -> list[Passage]:
    corpus = Corpus([line for each in materials for line in lines_of(each, language)])
    numbered = {_spot(each.source): each.source for each in analysis.requirements}
    for line in corpus.lines:
        line.source = numbered.get(_spot(line.source), line.source)
    known: dict[Spot, set[str]] = defaultdict(set)
    for sort, source in _sources(analysis):
        known[_spot(source)].add(sort)
    parts = _parts(corpus.lines)
    return [Passage(part, corpus, analysis, known, language, model) for part in parts]


def bare(text: str) -> str:
    """What is left of a quote when only its words and figures count."""
    return _NOT_WORDS.sub("", fold(text))


def wording(language: str) -> dict[str, Any]:
    return table(language, "llm_analysis", LANGUAGE_FILES)


def _spot(source: Source) -> Spot:
    return source.material, source.place, source.quote


def _sources(analysis: Analysis) -> Iterator[tuple[str, Source]]:
    for sort in ("fields", "limits", "conditions", "transitions", "permissions"):
        yield from ((sort, item.source) for item in getattr(analysis, sort))
    for question in filter(is_specific, analysis.questions):
        yield from (("questions", source) for source in (question.source, *question.also))
    yield from (("flows", step.source) for flow in analysis.flows for step in flow.steps)


def _parts(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Cut at a heading where there is one in the last third of a part."""
    part: list[Line] = []
    size = 0
    for line in lines:
        room = _PASSAGE_WIDTH * 2 // 3 if line.block.kind == "heading" else _PASSAGE_WIDTH
        if size > room:
            yield part
            part, size = [], 0
        part.append(line)
        size += width(line.text)
    if part:
        yield part
