"""Describes each rule of the material as a requirement."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.wording import (
    actor_of,
    message_in,
    role_name,
)
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.model import Condition, Field, Flow, Requirement

Kind = Literal["rule", "step", "story", "field", "quality"]


def requirements_in(
    corpus: Corpus, flows: Sequence[Flow], fields: Sequence[Field], conditions: Sequence[Condition]
) -> list[Requirement]:
    """One requirement for each line that has an id."""
    kinds: dict[str, Kind] = {f.source.requirement: "field" for f in fields if f.format}
    for flow in flows:
        for step in flow.steps:
            kinds[step.source.requirement] = "story" if flow.story else "step"
    outcomes: defaultdict[str, list[str]] = defaultdict(list)
    for condition in conditions:
        outcomes[condition.source.requirement].append(condition.outcome)
    lines = {line.source.requirement: line for line in corpus.rules}
    return [
        _requirement(line, kinds.get(id), outcomes[id], introduces=line in corpus.introductions)
        for id, line in lines.items()
    ]


def _requirement(
    line: Line, kind: Kind | None, outcomes: Sequence[str], *, introduces: bool
) -> Requirement:
    story, acts = line.story, line.opens("sentences.acts")
    opening = story or acts
    action = (
        line[opening.end() : len(line.gist.text)].without("sentences.modal_first")
        if opening
        else ""
    )
    return Requirement(
        id=line.source.requirement,
        text=_text(line),
        feature=line.feature,
        source=line.source,
        kind=kind or ("quality" if line.find("sentences.quality") else "rule"),
        actor=role_name(line.part(story, "role")) if story else actor_of(line),
        action=str(action),
        outcome=outcomes[0] if len(outcomes) == 1 else line.said("sentences.result", "outcome"),
        message=message_in(line),
        introduces=introduces,
    )


def _text(line: Line) -> str:
    """The line, after its lead-in where it only completes that: "A clerk can: void a sale"."""
    completes = line.block.kind == "item" and line.lead.find("sentences.open_lead")
    return f"{line.lead.text} {line.text}" if completes else line.text
