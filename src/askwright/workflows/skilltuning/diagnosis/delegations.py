"""The places where a skill hands work to a subagent, in code or in prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from askwright.workflows.skilltuning.skill import File, Line, Skill
from askwright.workflows.skilltuning.skill.cues import anchors, cue, is_denied

CALL = re.compile(
    r"""(?<![\w.])(?:Task|Agent|[Ss]ub_?[Aa]gent
      | (?:spawn|run|call|launch|invoke|dispatch)_?(?:[Ss]ub_?)?[Aa]gent
      | \w*[Aa]gent\.(?:run|invoke|call|execute))\(""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"\s*(?:export\s+)?(?:async\s+)?(?:def|function|class)\b")
_PROMPT = re.compile(r"prompt|message|instruction|subagent_type|agent_type")
_PROMPT_NAME = re.compile(r"\b(?:prompt|message)\s*(?:[:=]\s*([A-Za-z_][\w.]*)(?![\w\"'])|[,}])")
_WRITTEN_OUT = re.compile(r"""(?:(?:prompt|message|task)["']?\s*[:=]|[(,])\s*f?["'`]+\s*\S+\s""")
_NOT_A_STATEMENT = re.compile(r"[|│├└→`\"']|^\s*[A-Z]+:")
_ELIDED = re.compile(r"""(?:prompt|message)\s*[:=]\s*["'`]?\.\.\.|,\s*\.\.\.\s*\}?\)""")
_LONGEST_CALL = 200


@dataclass(frozen=True)
class Delegation:
    """A call of a subagent, or an instruction to use one."""

    line: Line
    lines: list[Line]
    """The call with its prompt, or the instruction with what follows it."""
    is_code: bool
    end: int
    """The number of the call's last line."""
    is_prompt_known: bool = True

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def find_delegations(skill: Skill, most: int) -> list[Delegation]:
    """Where a skill spells its calls out, its prose only describes those."""
    calls = list(islice(_in_code(skill), most))
    return calls or list(islice(_in_prose(skill), most))


def statement(file: File, first: Line) -> list[Line]:
    """The lines up to where the brackets and the long strings of this one are closed."""
    lines, depth, quotes = file.lines[first.number - 1 : first.number + _LONGEST_CALL], 0, 0
    for count, line in enumerate(lines):
        if line.kind != first.kind:
            return lines[:count]
        text = line.text
        quotes += text.count("`") - text.count("\\`") + text.count('"""') + text.count("'''")
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        if depth <= 0 and quotes % 2 == 0:
            return lines[: count + 1]
    return lines


def _in_code(skill: Skill) -> Iterator[Delegation]:
    last = ("", 0)
    for line in skill.holding("task(", "agent(", "agent."):
        is_inside_last = line.file == last[0] and line.number <= last[1]
        if line.kind != "code" or line.is_comment or is_inside_last or _DEFINITION.match(line.text):
            continue
        file = skill.files[line.file]
        if (call := CALL.search(line.text)) and not line.file.startswith(("specs/", "docs/")):
            lines = statement(file, line)
            if _is_real(call, "\n".join(each.text for each in lines)):
                last = line.file, lines[-1].number
                yield _with_prompt(file, lines)


def _is_real(call: re.Match[str], text: str) -> bool:
    """Unlike a box in a diagram, an outline of a call, or a class of the same name."""
    if _NOT_A_STATEMENT.search(text[: call.start()]) or _ELIDED.search(text):
        return False
    if call[0] in ("Task(", "Agent("):
        return bool(_PROMPT.search(text) or re.match(r"\s*f?[\"'`]", text[call.end() :]))
    return not text[call.end() :].startswith((")", "..."))


def _with_prompt(file: File, lines: list[Line]) -> Delegation:
    """A prompt that is given by name is looked for in the code before the call."""
    first, end, text = lines[0], lines[-1].number, "\n".join(line.text for line in lines)
    named = _PROMPT_NAME.search(text) or re.search(r"\(\s*(\w*[Pp]rompt)\s*[,)]", text)
    if not named:
        return Delegation(first, lines, True, end, _WRITTEN_OUT.search(text) is not None)
    assignment = re.compile(rf"\b{re.escape(named[1] or 'prompt')}\s*=\s*\(?f?[\"'`]")
    earlier = [line for line in file.block(first) if line.number < first.number]
    source = next((line for line in reversed(earlier) if assignment.search(line.text)), None)
    prompt = statement(file, source) if source else []
    return Delegation(first, prompt + lines, True, end, source is not None)


def _in_prose(skill: Skill) -> Iterator[Delegation]:
    for line in skill.holding(*anchors("delegation")):
        is_prose = line.kind == "prose" and not line.is_row
        match = cue("delegation").search(line.folded) if is_prose else None
        if match and not is_denied(line.folded, match.end()):
            section = skill.files[line.file].section(line)
            lines = [each for each in section if each.number >= line.number]
            yield Delegation(line, lines, False, line.number)
