"""A skill as detectors see it: its phases and its delegations, each worked out once."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from askwright.workflows.skilltuning.diagnosis.delegations import Delegation, find_delegations
from askwright.workflows.skilltuning.diagnosis.phases import Phase, find_phases
from askwright.workflows.skilltuning.diagnosis.traffic import Access, find_accesses
from askwright.workflows.skilltuning.skill import Line, Skill
from askwright.workflows.skilltuning.skill.cues import cue, is_denied
from askwright.workflows.skilltuning.taxonomy import Taxonomy

_MOST = 300  # of one kind of place: each is weighed against the lines around it


def joined(lines: Iterable[Line]) -> str:
    """The folded text of these lines."""
    return "\n".join(line.folded for line in lines)


def mentions(lines: Iterable[Line], rule: str) -> bool:
    return cue(rule).search(joined(lines)) is not None


def affirms(lines: Iterable[Line], rule: str) -> bool:
    """Whether the lines mention this other than to deny it."""
    text = joined(lines)
    return any(not is_denied(text, match.start()) for match in cue(rule).finditer(text))


@dataclass(eq=False)
class Survey:
    """One skill under one taxonomy."""

    skill: Skill
    taxonomy: Taxonomy

    def __post_init__(self) -> None:
        self.limits = self.taxonomy.thresholds
        self._spoken_of: dict[str, bool] = {}

    def told(self, rule: str) -> Iterator[Line]:
        """The lines, of prose or of a prompt, that tell an agent to do this."""
        return islice(self._told(rule), _MOST)

    def _told(self, rule: str) -> Iterator[Line]:
        for file in self.skill.instructions:
            for line, start in file.matching(rule):
                is_addressed = line.kind == "prose" or line in self.delegated
                is_order = is_addressed and not (line.is_warning or line.is_row)
                if is_order and not is_denied(line.folded, start):
                    yield line

    def waived(self, safeguard: str) -> Iterator[Line]:
        """The lines that say outright to do without this safeguard."""
        lines = self.told(f"waived_{safeguard}")
        return (line for line in lines if not mentions([line], "proviso"))

    def ever(self, rule: str) -> bool:
        """Whether the skill speaks of this anywhere, other than in its front matter."""
        if rule not in self._spoken_of:
            self._spoken_of[rule] = any(file.matching(rule) for file in self.skill.instructions)
        return self._spoken_of[rule]

    def code(self, pattern: re.Pattern[str], *words: str) -> Iterator[tuple[Line, re.Match[str]]]:
        """The matches in code, among the lines that hold one of the words."""
        lines = (e for e in self.skill.holding(*words) if e.kind == "code" and not e.is_comment)
        return islice(((line, m) for line in lines if (m := pattern.search(line.text))), _MOST)

    def section(self, line: Line) -> list[Line]:
        return self.skill.files[line.file].section(line)

    def block(self, line: Line) -> list[Line]:
        return self.skill.files[line.file].block(line)

    def near(self, line: Line, before: int, after: int) -> list[Line]:
        lines = self.skill.files[line.file].lines
        return lines[max(0, line.number - 1 - before) : line.number + after]

    def is_sample(self, line: Line) -> bool:
        """Whether this code is only shown, or is part of a text that other code writes out."""
        is_quoted = "\\${" in line.text
        return line.kind == "code" and (is_quoted or self.skill.files[line.file].is_reference)

    def is_in_try(self, line: Line) -> bool:
        """Whether a `try` encloses this line, going by indentation."""
        indent = line.indent + 1
        for other in reversed([each for each in self.block(line) if each.number <= line.number]):
            if other.text.strip() and other.indent < indent:
                if re.match(r"\s*try\b", other.text):
                    return True
                indent = other.indent
        return False

    @cached_property
    def delegations(self) -> list[Delegation]:
        return find_delegations(self.skill, _MOST)

    @cached_property
    def delegated(self) -> set[Line]:
        """The lines of code that make up a subagent's prompt."""
        return {line for each in self.delegations if each.is_code for line in each.lines}

    @cached_property
    def phases(self) -> list[Phase]:
        return find_phases(self.skill)

    @cached_property
    def accesses(self) -> list[Access]:
        return list(islice(find_accesses(self.skill), _MOST))

    @cached_property
    def serialised(self) -> set[str]:
        """The names of the files that the skill's own code writes."""
        return {each.name for each in self.accesses if each.writes and each.line.kind == "code"}

    @cached_property
    def is_long_run(self) -> bool:
        """Whether a run is long enough to lose its thread."""
        limits, phases = self.limits, self.phases
        enough = limits.long_run_steps if phases and phases[0].is_step else limits.long_run_phases
        length = sum(len(file.lines) for file in self.skill.instructions)
        signs = len(phases) >= enough, length > limits.short_skill_lines, bool(self.long_work)
        return sum(signs) >= 2

    @cached_property
    def long_work(self) -> Line | None:
        """Where the skill itself says that it runs for long."""
        lines = (line for line in self.told("long_work") if line.kind == "prose")
        return next((e for e in lines if not self.skill.files[e.file].is_reference), None)

    @property
    def start(self) -> Line:
        """Where a run begins."""
        return self.phases[0].head if self.phases else self.long_work or self.skill.main.lines[0]
