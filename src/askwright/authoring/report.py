"""What a run of conversation tests reports: failures, what no test reached, and JUnit XML."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from xml.etree import ElementTree

from askwright.authoring.rehearsal import Outcome
from askwright.authoring.trace import transcript
from askwright.documents.escaping import printable
from askwright.engine.program import node_of
from askwright.script.model import Script
from askwright.script.parts import Part
from askwright.session.events import Checked, Event, Started


def failure(outcome: Outcome) -> str:
    """The dialogue up to the failure, then expected beside actual."""
    if outcome.verdict == "skipped":
        return "        It needs the encoder: askwright model download"
    dialogue = "\n".join(line for turn in outcome.turns for line in transcript(turn))
    lines = ["", indent(dialogue, "  | ", lambda line: True), ""]
    lines.append(f"  {outcome.conversation.path}:{outcome.line}")
    for each in outcome.mismatches:
        lines += [
            f"  {each.what}",
            f"    expected: {each.expected}",
            f"    actual:   {each.actual}",
        ]
    return "\n".join(lines) + "\n"


def untested(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """For each script, the actions and the branches that no test reached."""
    scripts = {each.conversation.script.digest: each.conversation.script for each in outcomes}
    for digest, script in scripts.items():
        own = [each for each in outcomes if each.conversation.script.digest == digest]
        events = [event for each in own for turn in each.turns for event in turn.events]
        actions, branches = list(_actions(script, events)), list(_branches(script, events))
        reached = [f"{sum(not gap for gap in gaps)} of {len(gaps)}" for gaps in (actions, branches)]
        yield f"\n{script.id}: the tests reached {reached[0]} actions and {reached[1]} branches"
        yield from (f"  {gap}" for gap in (*actions, *branches) if gap)


def junit_xml(outcomes: Sequence[Outcome]) -> str:
    verdicts = [outcome.verdict for outcome in outcomes]
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name="askwright",
        tests=str(len(verdicts)),
        failures=str(verdicts.count("failed")),
        errors="0",
        skipped=str(verdicts.count("skipped")),
        time=f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    )
    for outcome in outcomes:
        name, path = outcome.conversation.test.name, str(outcome.conversation.path)
        time = f"{outcome.seconds:.3f}"
        case = ElementTree.SubElement(suite, "testcase", name=name, classname=path, time=time)
        if outcome.verdict == "skipped":
            ElementTree.SubElement(case, "skipped", message=failure(outcome).strip())
        for first in outcome.mismatches[:1]:
            message = f"{first.what}: expected {first.expected}, got {first.actual}"
            ElementTree.SubElement(case, "failure", message=message).text = failure(outcome)
    ElementTree.indent(root)
    return printable(ElementTree.tostring(root, encoding="unicode")) + "\n"


def _actions(script: Script, events: Sequence[Event]) -> Iterator[str | None]:
    """For each action, None if it was reached and otherwise a line that says so."""
    started = {event.node for event in events if isinstance(event, Started)}
    for technique, each in ((None, script), *script.techniques.items()):
        for phase, topic, step in each.steps():
            node = node_of(technique, phase.phase_id, topic.topic_id, step.action_id)
            gap = f'{_where(step, "action_id")}: no test reached the action "{step.action_id}"'
            yield None if node in started else gap


def _branches(script: Script, events: Sequence[Event]) -> Iterator[str | None]:
    seen = {(event.node, event.key, event.held) for event in events if isinstance(event, Checked)}
    for node, part, key in _conditions(script):
        for held in (True, False) if getattr(part, key) else ():
            gap = f"{_where(part, key)}: {getattr(part, key)} was never {str(held).lower()}"
            yield None if (node, key, held) in seen else gap


def _conditions(script: Script) -> Iterator[tuple[str, Part, str]]:
    for watch in script.watch:
        yield from ((f"watch/{watch.watch_id}", watch, key) for key in ("when", "stop_if"))
    for technique, each in ((None, script), *script.techniques.items()):
        for phase in each.phases:
            yield node_of(technique, phase.phase_id), phase, "condition"
            for topic in phase.topics:
                node = node_of(technique, phase.phase_id, topic.topic_id)
                yield node, topic, "condition"
                if topic.repeat:
                    yield node, topic.repeat, "until"
                yield from ((f"{node}/{s.action_id}", s, "condition") for s in topic.actions)


def _where(part: Part, key: str) -> str:
    place = part.problem(key, "")
    return f"{place.file}:{place.line}"
