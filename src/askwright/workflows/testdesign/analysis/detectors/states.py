"""A state with no way in or out."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.states import state_key
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, State


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """States that nothing enters or leaves, and holds that nothing lifts."""
    entered = {each.end for each in analysis.transitions if each.allowed}
    left = {each.start for each in analysis.transitions if each.allowed}
    asked: set[Line] = set()
    for state in analysis.states if len(analysis.states) > 2 else ():
        line = corpus.line_of(state.source)
        terms = state_key(state.name)
        mentions = [each for each in corpus.sharing(terms, line) if each.zone != "label"]
        ways_in = [
            corpus.line_of(t.source) for t in analysis.transitions[:500] if t.end == state.name
        ]
        if not (state.name in entered or state.name in left or state.initial or mentions):
            yield Gap("state.no_way_in", line, "blocking", state.name)
        elif state.name in left and state.name not in entered and not state.initial:
            if (
                not any(_enters(each, state) for each in mentions)
                and state is not analysis.states[0]
            ):
                yield Gap("state.no_way_in", line, "suggested", state.name)
        elif ways_in and state.name not in left and not _ends(state, ways_in, mentions):
            asked.update(ways_in)
            held = Text(state.name, line.language).find("states.waiting")
            yield Gap(
                "state.no_way_out", ways_in[0], "blocking" if held else "suggested", state.name
            )
    yield from (gap for gap in _holds(corpus) if gap.line not in asked)


def _enters(line: Line, state: State) -> bool:
    """Whether the line speaks of the state by its verb, as "cancels" does of Cancelled."""
    return state.name.casefold() not in line.folded or bool(line.find("states.sign"))


def _ends(state: State, ways_in: list[Line], mentions: list[Line]) -> bool:
    """Whether it is final, or something is said to follow it."""
    if state.final or any(line.find("states.goes_on") for line in ways_in):
        return True
    return any(line not in ways_in and not line.find("states.declared") for line in mentions)


def _holds(corpus: Corpus) -> Iterator[Gap]:
    held = [(line, match) for line in corpus.rules if (match := line.gist.find("states.hold"))]
    if held and not any(line.find("states.release") for line in corpus.rules):
        for line, match in held:
            if not line.find("states.goes_on") and not line.find("vague.duration"):
                words = {"clause": line.clause_at(match.start())}
                yield Gap(
                    "state.no_release", line, "suggested", line.part(match, "hold").text, words
                )
