"""A state with no way in or out."""

from collections import defaultdict
from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.states import state_key
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, State


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """States that nothing enters or leaves, and holds that nothing lifts."""
    ways_in: defaultdict[str, list[Line]] = defaultdict(list)
    left = {each.start for each in analysis.transitions if each.allowed}
    for each in analysis.transitions:
        if each.allowed:
            ways_in[each.end].append(corpus.line_of(each.source))
    # One or two states that are named in passing are not a life cycle, but a setback needs an end.
    states = [
        each
        for each in analysis.states
        if len(analysis.states) > 2 or (ways_in[each.name] and _is_setback(corpus, each))
    ]
    if sum(not each.start for each in analysis.transitions) > 1:
        # Transitions that name no start may leave any state of the normal course.
        left |= {
            each.name for each in states if ways_in[each.name] and not _is_setback(corpus, each)
        }
    found = (_gap(corpus, each, ways_in[each.name], each.name in left) for each in states)
    gaps = [gap for gap in found if gap and (gap.about != states[0].name or ways_in[gap.about])]
    yield from gaps
    asked = {gap.line for gap in gaps}
    yield from (gap for gap in _holds(corpus) if gap.line not in asked)


def _gap(corpus: Corpus, state: State, ways_in: list[Line], left: bool) -> Gap | None:
    line = corpus.line_of(state.source)
    mentions = [
        each for each in corpus.sharing(state_key(state.name), line) if each.zone != "label"
    ]
    if ways_in and not left and not _ends(state, ways_in, mentions):
        waits = Text(state.name, line.language).find("states.waiting")
        return Gap("state.no_way_out", ways_in[0], "blocking" if waits else "suggested", state.name)
    if ways_in or state.initial or any(_enters(each, state) for each in mentions):
        return None
    if left or not mentions:
        return Gap("state.no_way_in", line, "suggested" if left else "blocking", state.name)
    return None


def _is_setback(corpus: Corpus, state: State) -> bool:
    return bool(Text(state.name, corpus.line_of(state.source).language).find("states.setback"))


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
