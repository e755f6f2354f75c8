"""Finds flows: numbered steps, their extensions, chains of arrows, stories and narratives."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

import regex

from askwright.language import detect
from askwright.workflows.testdesign.analysis.extraction.wording import actor_of, role_name
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.model import Flow, FlowStep

_NUMBERED = regex.compile(r"\D{0,5}\d+\W?")
_EXTENSION = regex.compile(r"(?P<step>\d{1,3})(?P<letter>[a-z])\.?(?P<substep>\d*)[.)]?")
_LONGEST_NARRATIVE = 12
_RESTATED = 0.7


def flows_in(lines: Sequence[Line]) -> list[Flow]:
    """The flows in order. Prose is read as a flow only where nothing plainer gives one."""
    flows: list[Flow] = []
    namesakes: dict[str, Flow] = {}
    for _, group in groupby(lines, lambda line: (line.feature, line.heading.text, line.lead.text)):
        run = [line for line in group if line.zone in ("rules", "background")]
        main = next((flow for flow in reversed(flows[-20:]) if flow.kind == "main"), None)
        if steps := _steps(run):
            flows.append(_named_apart(_listed(steps, main), namesakes))
            main = flows[-1] if flows[-1].kind == "main" else main
        flows += _extensions(run, main)
        flows += [flow for line in run if (flow := _story(line) or _chain(line))]
    return flows if any(flow.kind == "main" for flow in flows) else [*_narratives(lines), *flows]


def without_restated(flows: Sequence[Flow]) -> list[Flow]:
    """Each flow once, where the material tells it twice. A branch keeps its fuller telling."""
    kept: list[Flow] = []
    places: dict[tuple[str, str, str, int], int] = {}
    for flow in flows:
        at = places.setdefault((flow.feature, flow.name, flow.parent, flow.at_step), len(kept))
        if at == len(kept) or flow.story or not (flow.at_step or _same_steps(kept[at], flow)):
            kept.append(flow)
        elif len(flow.steps) > len(kept[at].steps):
            kept[at] = flow
    return kept


def _named_apart(flow: Flow, namesakes: dict[str, Flow]) -> Flow:
    """A main flow that has an earlier one's name, but other steps, is named by its first step."""
    earlier = namesakes.setdefault(flow.name, flow)
    if flow.kind != "main" or _same_steps(earlier, flow):
        return flow
    return flow.model_copy(update={"name": f"{flow.name}: {flow.steps[0].text}"})


def _same_steps(one: Flow, other: Flow) -> bool:
    terms = ([Text(s.text, detect(s.text, "en")).terms for s in it.steps] for it in (one, other))
    return len(one.steps) == len(other.steps) and all(
        first == second or likeness(first, second) >= _RESTATED
        for first, second in zip(*terms, strict=True)
    )


def step_of(words: Text, line: Line) -> FlowStep:
    """A step, with who takes it."""
    by_system = bool(words.opens("sentences.system_acts"))
    result = words.part(words.unquoted.find("sentences.result"), "outcome")
    return FlowStep(
        text=str(words),
        actor="" if by_system else actor_of(words),
        by_system=by_system,
        outcome="" if by_system else result.text,
        source=line.source,
    )


def flow_of(steps: Sequence[FlowStep], line: Line, name: str = "") -> Flow:
    """A main flow of these steps."""
    return Flow(
        name=name or line.feature or steps[0].text,
        steps=tuple(steps),
        actor=next((step.actor for step in steps if step.actor), ""),
        feature=line.feature,
        source=line.source,
    )


def _steps(run: Sequence[Line]) -> list[Line]:
    items = [line for line in run if line.block.kind == "item" and not _extension(line)]
    items = [line for line in items if line.marker and not line.story]
    if len(items) < 2:
        return []
    if (items[0].lead or items[0].heading).find("sentences.flow"):
        return items
    numbered = [line for line in items if _NUMBERED.fullmatch(line.marker)]
    acting = [line for line in numbered if actor_of(line) or line.opens("sentences.system_acts")]
    events = [line for line in acting if not line.find("sentences.modal")]
    return numbered if len(events) > 1 and len(events) * 2 >= len(numbered) else []


def _listed(steps: Sequence[Line], main: Flow | None) -> Flow:
    first = steps[0]
    flow = flow_of([step_of(line, line) for line in steps], first)
    title = first.lead or first.heading
    if main and title.find("sentences.side_flow"):
        kind = "failure" if title.find("sentences.failure") else "alternative"
        return flow.model_copy(update={"name": str(title), "kind": kind, "parent": main.name})
    return flow


def _extension(line: Line) -> regex.Match[str] | None:
    return _EXTENSION.fullmatch(line.block.marker.lower())


def _extensions(run: Sequence[Line], main: Flow | None) -> Iterator[Flow]:
    marked = [(match, line) for line in run if (match := _extension(line))]
    for (at, _), group in groupby(marked, lambda each: (each[0]["step"], each[0]["letter"])):
        head, *rest = (line for _, line in group)
        split = head.opens("sentences.if_first") or head.opens("sentences.case_first")
        trigger = head.part(split, "test") or head
        steps = [step_of(head.part(split, "outcome"), head)] if split else []
        steps += [step_of(line, line) for line in rest]
        fails = any(line.find("sentences.failure") for line in (head, *rest))
        yield Flow(
            name=str(trigger),
            kind="failure" if fails else "alternative",
            steps=tuple(steps),
            actor=main.actor if main else "",
            trigger=str(trigger),
            outcome=steps[-1].text if steps else "",
            parent=main.name if main else "",
            at_step=int(at),
            feature=head.feature,
            source=head.source,
        )


def _story(line: Line) -> Flow | None:
    if not (match := line.story):
        return None
    actor = role_name(line.part(match, "role"))
    reason = line.find("sentences.reason")
    action = str(line[match.end() : reason.start() if reason else None])
    step = FlowStep(text=action, actor=actor, source=line.source)
    outcome = str(line[reason.end() :]) if reason else ""
    flow = flow_of([step], line, name=action[:1].upper() + action[1:])
    return flow.model_copy(update={"story": True, "outcome": outcome}) if action else None


def _chain(line: Line) -> Flow | None:
    if line.find("states.status") or line.heading.find("states.status"):
        return None
    parts = line.without("sentences.caption").split("sentences.arrow")
    return flow_of([step_of(part, line) for part in parts], line) if len(parts) > 2 else None


def _narratives(lines: Sequence[Line]) -> Iterator[Flow]:
    for _, group in groupby(lines, lambda line: line.feature):
        told = [(step_of(line, line), line) for line in group if line.zone == "rules"]
        acts = [(step, line) for step, line in told if step.actor or step.by_system]
        acts = [(step, line) for step, line in acts if not line.find("sentences.no_event")]
        if acts := list(dropwhile(lambda each: not each[0].actor, acts)):
            yield flow_of([step for step, _ in acts[:_LONGEST_NARRATIVE]], acts[0][1])
