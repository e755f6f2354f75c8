"""Finds states and the transitions between them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from askwright.language import detect
from askwright.workflows.testdesign.analysis.extraction.wording import actor_of, listed
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Match, Text
from askwright.workflows.testdesign.model import State, Transition

_LONGEST_NAME = 30
_EVENT_RULES = ("states.occasion", "states.means", "states.cause")


@lru_cache(maxsize=5_000)
def state_key(name: str) -> frozenset[str]:
    """The same for two wordings of one state, such as "Cancelled" and "canceled"."""
    words = Text(name, detect(name, "en")).without("states.filler")
    return words.terms or frozenset([words.folded])


class Lifecycle:
    """The states and transitions of the lines."""

    def __init__(self, lines: Sequence[Line], known: Sequence[State] = ()) -> None:
        self._states = {state_key(each.name): each for each in known}
        self._entity = ""
        lines = [line for line in lines if line.block.cells or line.find("states.sign")]
        for line in lines:
            self._declare(line)
        self.transitions = [each for line in lines for each in self._transitions(line)]

    @property
    def states(self) -> list[State]:
        return list(self._states.values())

    def _declare(self, line: Line) -> None:
        match = line.find("states.declared")
        names = listed(line.part(match, "names"))
        if len(names) > 1 and max(map(len, names)) <= _LONGEST_NAME:
            self._entity = line.part(match, "entity").without("limits.subject_filler").text
            for at, name in enumerate(names):
                self._state(name, line, initial=not at)
        elif cell := line.cell("states.state_column"):
            self._state(cell.text, line)

    def _state(self, name: str, line: Line, *, initial: bool = False) -> State:
        words = Text(name.strip("\"'“”‘’「」 "), line.language)
        new = State(
            name=words.text,
            entity=self._entity,
            initial=initial,
            final=bool(words.is_only("states.final")),
            feature=line.feature,
            source=line.source,
        )
        return self._states.setdefault(state_key(words.text), new)

    def _transitions(self, line: Line) -> Iterator[Transition]:
        for start, end, allowed, words in self._moves(line):
            trigger = str(line.cell("states.event_column") or _event(words) or words)
            origin = self._state(start, line).name if start else ""
            target = self._state(end, line)
            yield Transition(
                start=origin,
                end=target.name,
                trigger=trigger,
                entity=target.entity,
                actor=actor_of(line),
                allowed=allowed,
                feature=line.feature,
                source=line.source,
            )

    def _moves(self, line: Line) -> Iterator[tuple[str, str, bool, Text]]:
        """Each with its start, its end, whether it is allowed, and the words that tell of it."""
        if end := line.cell("states.to_column"):
            origins = listed(line.cell("states.from_column"))
            yield from ((start, each, True, line) for start in origins for each in listed(end))
            return
        chain = line.without("sentences.caption").split("sentences.arrow")
        about_states = line.find("states.status") or line.heading.find("states.status")
        if about_states and all(len(each.text) <= _LONGEST_NAME for each in chain):
            yield from ((one.text, other.text, True, line) for one, other in pairwise(chain))
        changes, last = list(line.find_all("states.change")), ""
        for match in changes:
            start, end = line.part(match, "start"), line.part(match, "end")
            if name := self._named(end, sure=bool(line.part(match, "sure"))):
                allowed = not line.clause_at(match.start()).find("states.forbidden")
                starts = [
                    self._named(each, sure=bool(line.part(match, "sure")))
                    for each in start.split("sentences.separator")
                ]
                words = _own_part(line, match.start(), changes)
                if not any(starts):
                    follows = _follows(line.clause_at(match.start()), last)
                    starts = [last if follows else self._origin(line, match.start())]
                for origin in filter(None, starts) if any(starts) else [""]:
                    for target in (name, *self._alternative(end, name)):
                        yield ("" if origin == target else origin), target, allowed, words
                last = name

    def _alternative(self, words: Text, first: str) -> list[str]:
        """The second state of "Approved or Rejected", if nothing but its name follows."""
        rest = words[words.text.find(first) + len(first) :] if first in words.text else words[0:0]
        other = rest.part(rest.opens("states.or_else"), "end")
        name = self._named(other, sure=True) if other else ""
        return [name] if name and state_key(name) == state_key(other.text) else []

    def _named(self, words: Text, *, sure: bool) -> str:
        """The state that these words begin with: a known, a quoted or a capitalised one."""
        if words.quotations and words.folded[0] in "\"'「":
            return words.quotations[0][:_LONGEST_NAME]
        for end in range(min(len(words.text), _LONGEST_NAME), 1, -1):
            inside_word = words.folded[end : end + 1].isascii() and words.text[end:][:1].isalpha()
            known = None if inside_word else self._known(words[:end])
            if known:
                return known
        name = words.part(words.opens("states.name"))
        capitals = [word for word in name.text.split() if word[0].isupper()]
        if name.text[:1].isupper() and (sure or words.opens("states.typical")):
            return " ".join(capitals)
        return words.part(words.opens("states.typical")).text if sure else ""

    def _known(self, words: Text) -> str:
        state = self._states.get(state_key(words.text))
        return state.name if state else ""

    def _origin(self, line: Line, position: int) -> str:
        """The state that the sentence starts from: "A rejected claim returns to Draft"."""
        before = line[:position]
        for match in before.find_all("states.origin"):
            words = before.part(match, "start")
            if name := self._known(words) or self._named(words, sure=False):
                return name
        return ""


def _follows(clause: Text, last: str) -> bool:
    """Whether a change goes on from the state that the sentence has just reached."""
    state = Text(last, clause.language)
    if not last or state.is_only("states.final"):
        return False
    return bool(clause.opens("states.thereafter") or state_key(last) & clause.terms)


def _own_part(line: Line, position: int, changes: Sequence[Match]) -> Text:
    """The part of a sentence that tells of one change among several, or else all of it."""
    cuts = [0, *(each.end() for each in line.find_all("sentences.part_end")), len(line.text)]
    part = next(span for span in pairwise(cuts) if position < span[1])
    for start, end in (part, line.clause_span(position)) if len(changes) > 1 else ():
        if sum(start <= each.start() < end for each in changes) == 1 and _event(line[start:end]):
            return line[start:end].trimmed()
    return line


def _event(line: Text) -> Text:
    """The words that say what brings the change about, if one change is all that they tell of."""
    words = line.without("shapes.filler")
    is_row = isinstance(line, Line) and line.cells
    rules = () if is_row or len(list(line.find_all("states.change"))) > 1 else _EVENT_RULES
    return next((it for rule in rules if (it := words.part(words.find(rule), "event"))), line[0:0])
