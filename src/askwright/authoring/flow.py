"""Follows a script's variables from top to bottom, to find those that are used where none is."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from askwright.actions.visible import INTERVIEW
from askwright.authoring import outline
from askwright.authoring.comparisons import doubtful_comparisons
from askwright.authoring.outline import child, children, name_of
from askwright.errors import Problem, TemplateError, did_you_mean
from askwright.script.loader import Draft
from askwright.script.placeholders import names_in, without_braces
from askwright.script.sandbox import holds, names_tested
from askwright.script.yamlfile import Map

_NOT_TEMPLATES = {"pattern", "define", "label", "choices", "technique", "tone", "say_goal"}
_TRANSPARENT_ACTIONS = {"ai_say", "ai_ask", "ai_think", "use_skill"}


@dataclass(frozen=True)
class _Origin:
    """An output or a declaration, and the scope that it gives its variable."""

    written: Map
    scope: str


class Flow:
    """The variables of one file."""

    def __init__(self, draft: Draft, drafts: Mapping[str | None, Draft]) -> None:
        self._file, self._drafts = draft.written, drafts
        self._body = outline.body(self._file)
        self._live: dict[str, dict[str, _Origin]] = {"session": {}, "phase": {}, "topic": {}}
        self._ended: dict[str, _Origin] = {}
        self._everywhere = {name_of(each): each for each in reversed(list(self._all_variables()))}
        self._has_opaque_action = False
        self.problems: list[Problem] = []

    def follow(self) -> None:
        self._declare(self._body, "input_parameters", "session")
        self._declare(self._body, "declare", "session")
        for watch in children(self._body, "watch"):
            self._fill(self._outputs(watch))
        for phase in outline.phases(self._file):
            self._condition(phase, "condition")
            self._declare(phase, "declare", "phase")
            for topic in children(phase, "topics"):
                self._topic(topic)
            self._end("phase")
        for watch in children(self._body, "watch"):
            self._condition(watch, "when", anywhere=True)
            self._templates(watch, "inputs")
        self._templates(self._body, "stop_message")
        for variable in children(self._body, "output_variables"):
            self.use(self._body, "output_variables", name_of(variable))

    def use(self, where: Map, key: str, name: str) -> None:
        """Report the name unless a variable of that name can have a value here."""
        if name == INTERVIEW or self._find(name):
            return
        if ended := self._ended.get(name):
            cause = (
                f'"{name}" is out of its scope here: it lives only in the {ended.scope} '
                f"that sets it on line {ended.written.line}"
            )
            problem = where.problem(key, cause, 'Give it "scope: session".')
        elif later := self._everywhere.get(name):
            cause = (
                f'"{name}" is used before any action can have set it, first on line {later.line}'
            )
            problem = where.problem(key, cause, "Move one of the two actions.")
        else:
            hint = 'Add an output for it, or list it under "declare" if --set will give it.'
            problem = where.problem(
                key,
                f'nothing sets the variable "{name}"',
                did_you_mean(name, self._everywhere, hint),
            )
        self.problems.append(
            replace(problem, severity="warning") if self._has_opaque_action else problem
        )

    @property
    def names(self) -> Mapping[str, Map]:
        return self._everywhere

    def _topic(self, topic: Map) -> None:
        repeat, steps = child(topic, "repeat"), children(topic, "actions")
        self._condition(topic, "condition")
        if "over" in repeat:
            self._list(repeat)
            self._live["topic"][str(repeat.get("item", "item"))] = _Origin(
                Map(line=repeat.line), "topic"
            )
        self._declare(topic, "declare", "topic")
        outputs = [output for step in steps for output in self._outputs(child(step, "config"))]
        if repeat:  # a later lap sees what an earlier one left outside the topic
            self._fill([output for output in outputs if self._scope(output) != "topic"])
        for step in steps:
            self._step(step)
        self._condition(repeat, "until")
        self._ending(repeat, outputs, steps)
        self._end("topic")

    def _step(self, step: Map) -> None:
        config, outputs = child(step, "config"), self._outputs(child(step, "config"))
        self._condition(step, "condition")
        for key in config.keys() - {"output"}:
            self._templates(config, key, is_spoken=step.get("action_type") in ("ai_say", "ai_ask"))
        for variable in children(config, "input_variables"):
            self.use(config, "input_variables", name_of(variable))
        for output in outputs:
            self._templates(output, "fallback")
        self._fill([output for output in outputs if "set" not in output])
        for output in outputs:
            self._templates(output, "ask")
            self._templates(output, "value", also=self._returned(config))
            self._fill([output])
        self._has_opaque_action |= (
            not outputs and step.get("action_type") not in _TRANSPARENT_ACTIONS
        )

    def _templates(
        self, parent: Map, key: str, also: list[str] | None = None, is_spoken: bool = False
    ) -> None:
        for where, inner, text in outline.texts(parent, key) if key not in _NOT_TEMPLATES else ():
            for name in set(names_in(text, self._everywhere)) - set(also or ()):
                self.use(where, inner, name)
                origin = self._find(name)
                if is_spoken and origin and origin.written.get("audience") == "operator":
                    cause = (
                        f'"{name}" is for the operator, so the respondent will not see this message'
                    )
                    self._warn(
                        where, inner, cause, "Put it in a document for the operator instead."
                    )
            for name in set(names_in(text, _Anything())) - set(names_in(text, self._everywhere)):
                if suggestion := did_you_mean(name, self._everywhere):
                    self._warn(
                        where,
                        inner,
                        f'"{{{name}}}" names no variable, so it is sent as it is',
                        suggestion,
                    )

    def _condition(self, where: Map, key: str, anywhere: bool = False) -> None:
        for name in _tested(where, key):
            if not (anywhere and name in self._everywhere):
                self.use(where, key, name)
        known = {
            name: origin.written for name in _tested(where, key) if (origin := self._find(name))
        }
        self.problems += doubtful_comparisons(where, key, known) if known else ()

    def _list(self, repeat: Map) -> None:
        name = str(repeat["over"])
        self.use(repeat, "over", name)
        source = origin.written if (origin := self._find(name)) else Map()
        if (
            "get" in source
            and source.get("type", "text") != "list"
            and "mode" not in source
            and source.lines
        ):
            cause = f'cannot repeat over "{name}": it is not a list'
            self.problems.append(
                repeat.problem("over", cause, f'Give it "type: list" on line {source.line}.')
            )

    def _ending(self, repeat: Map, outputs: list[Map], steps: list[Map]) -> None:
        if repeat.keys() & {"over", "max"} or "until" not in repeat:
            return
        changes = {name_of(output) for output in outputs} | {INTERVIEW}
        is_opaque = any(step.get("action_type") not in _TRANSPARENT_ACTIONS for step in steps)
        tested = _tested(repeat, "until")
        with suppress(TemplateError):
            if (
                is_opaque
                or tested & changes
                or (not tested and holds(without_braces(str(repeat["until"])), {}))
            ):
                return
            cause = f'this loop cannot end: nothing in the topic changes "{repeat["until"]}"'
            self.problems.append(
                repeat.problem("until", cause, 'Ask for it in the topic, or add "max".')
            )

    def _declare(self, parent: Map, key: str, scope: str) -> None:
        for each in children(parent, key):
            self._templates(each, "value")
            own = each.get("scope") if each.get("scope") in ("topic", "phase", "session") else scope
            self._live[str(own)][name_of(each)] = _Origin(each, str(own))

    def _fill(self, outputs: list[Map]) -> None:
        for output in outputs:
            scope = self._scope(output)
            self._live[scope][name_of(output)] = _Origin(output, scope)

    def _scope(self, output: Map) -> str:
        if output.get("scope") in ("topic", "phase", "session"):
            return str(output["scope"])
        origin = self._find(name_of(output))
        return origin.scope if origin else "session"

    def _end(self, scope: str) -> None:
        self._ended |= self._live[scope]
        self._live[scope] = {}

    def _find(self, name: str) -> _Origin | None:
        return next((live[name] for live in reversed(self._live.values()) if name in live), None)

    def _outputs(self, config: Map) -> list[Map]:
        returned = [
            Map({"name": name}, config.file, config.line) for name in self._returned(config)
        ]
        return children(config, "output") or returned

    def _returned(self, config: Map) -> list[str]:
        technique = self._drafts.get(str(config.get("technique")))
        return (
            list(map(name_of, children(technique.written, "output_variables"))) if technique else []
        )

    def _all_variables(self) -> Iterator[Map]:
        topics = list(outline.topics(self._file))
        yield from children(self._body, "input_parameters")
        for part in (self._body, *outline.phases(self._file), *topics):
            yield from children(part, "declare")
        for repeat in (child(topic, "repeat") for topic in topics):
            if "over" in repeat:
                yield Map({"name": repeat.get("item", "item")}, repeat.file, repeat.line)
        for step in outline.steps(self._file):
            yield from self._outputs(child(step, "config"))

    def _warn(self, where: Map, key: str, cause: str, suggestion: str) -> None:
        self.problems.append(replace(where.problem(key, cause, suggestion), severity="warning"))


class _Anything:
    def __contains__(self, name: object) -> bool:
        return True


def _tested(where: Map, key: str) -> frozenset[str]:
    """A condition that does not parse has been reported by the loader."""
    with suppress(TemplateError):
        return names_tested(without_braces(str(where.get(key, True))))
    return frozenset()
