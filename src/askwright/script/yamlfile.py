"""Reads YAML 1.2 into dicts and lists that remember their lines.

It builds on the parser's events, so that aliases are weighed before they are expanded.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import yaml

from askwright import limits
from askwright.errors import InputError, Problem, ScriptError
from askwright.textfile import decode, read_bytes

_DEEPEST = 64
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,99})")  # 007 and +86 stay text
_FLOAT = re.compile(r"[-+]?[0-9]{0,99}\.[0-9]+")
_SYNTAX = (
    "Check the indentation (spaces, not tabs), and put quotes around text that holds "
    '": " or starts with {, [, * or &.'
)
_COLON = 'Write ": " after a key, not the full-width "：".'
_LOOK_ALIKES = (
    (r"(?m)^ *\t", "Indent with spaces, not tabs."),
    (r"(?m)^[ -]*\w+：", _COLON),
    (r"(?m)^[ \w:-]*[\u00a0\u3000]", "Replace the no-break or wide space with a plain one."),
    (r"(?m)^[ -]*[a-z_]+:[^\s/]", "Put a space after the colon."),
    (r"(?m)^\+ ", "Remove the + at the start of the line."),
    (r"(?m)^```", "Remove the ``` lines."),
)


class Map(dict[str, Any]):
    """A mapping that knows where each of its keys was written."""

    def __init__(self, items: Mapping[str, Any] | None = None, file: str = "", line: int = 1):
        super().__init__(items or {})
        self.file, self.line = file, line
        self.lines: dict[str, int] = {}

    def problem(self, key: str | None, cause: str, suggestion: str = "") -> Problem:
        """A mistake at this key, or in the mapping as a whole."""
        return Problem(self.file, self.lines.get(key or "", self.line), cause, suggestion)

    def move(self, key: str, new_key: str, into: "Map | None" = None) -> None:
        """Put a value under another key, unless that key has one already."""
        target = self if into is None else into
        if key in self:
            value, line = self.pop(key), self.lines.pop(key, self.line)
            if target.get(new_key) in (None, ""):
                target[new_key], target.lines[new_key] = value, line

    def choose(self, key: str, *spellings: str) -> None:
        """Keep under `key` the first of these spellings that has a value, and drop the others."""
        for spelling in spellings:
            self.move(spelling, "\0")
        self.move("\0", key)

    def lift(self, key: str) -> None:
        """Bring up the keys of the mapping under `key`."""
        if isinstance(self.get(key), dict):
            inner = as_map(self.pop(key))
            for name in list(inner):
                inner.move(name, name, into=self)

    def locate(self, keys: Sequence[str | int]) -> tuple[int, Any]:
        """The line and the value of the deepest of these nested keys that exists."""
        line, value = self.line, self
        for key in keys:
            if isinstance(value, Map) and key in value:
                line, value = value.lines.get(str(key), line), value[str(key)]
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
                line = value.line if isinstance(value, Map) else line
        return line, value


def as_map(data: Mapping[str, Any]) -> Map:
    """The same Map, or a copy of a mapping that was written in Python."""
    return data if isinstance(data, Map) else Map(data)


class YamlReader:
    """Reads the files of one script, which share one limit on size."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._size = 0
        self._file = ""
        self._anchors: dict[str, tuple[Any, int]] = {}

    def text(self, path: Path) -> str:
        """The text of a file that the script includes."""
        self._file = str(path)
        text = self._decoded(path)
        self._grow(len(text.encode()), 1)
        return text

    def read(self, path: Path) -> Any:
        """The one document of a YAML file; None for an empty file."""
        self._file, self._anchors = str(path), {}
        text = self._decoded(path)
        try:
            events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            documents = [
                (event.start_mark.line + 1, self._value(next(events), events, 0))
                for event in events
                if isinstance(event, yaml.DocumentStartEvent) and event.start_mark
            ]
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            begun = error.context_mark.line + 1 if error.context_mark else 0
            context = f" ({error.context} from line {begun})" if begun else ""
            line = mark.line + 1 if mark else 1
            self._refuse(line, f"{error.problem}{context}", _syntax_hint(text, line))
        except yaml.reader.ReaderError as error:
            line = text.encode().count(b"\n", 0, error.position) + 1
            self._refuse(line, "this line holds a control character", "Type the line again.")
        documents = [document for document in documents if document[1] is not None]
        if len(documents) > 1:
            self._refuse(documents[1][0], "a second document starts here", "Remove the ---.")
        return self._expanded(documents[0][1], 1, 0) if documents else None

    def _decoded(self, path: Path) -> str:
        try:
            return decode(read_bytes(path, limits.SCRIPT_BYTES))
        except InputError as error:
            self._refuse(1, str(error))

    def _value(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        line, before = event.start_mark.line + 1, self._size
        self._check_depth(depth, line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", line)
        self._grow(1 + len(getattr(event, "value", "").encode()), line)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style or event.tag else _plain(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, events, depth + 1) for item in _children(events)]
        else:
            value = self._mapping(line, events, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
        return value

    def _mapping(self, line: int, events: Iterator[Any], depth: int) -> Map:
        mapping, inherited = Map(file=self._file, line=line), list[Any]()
        for event in _children(events):
            line = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                self._refuse(line, "a key must be plain text", _SYNTAX)
            self._grow(len(event.value), line)
            key, value = event.value, self._value(next(events), events, depth)
            if value is None and "：" in key:  # {a：b} is valid YAML: one key, with no value
                self._refuse(line, f'"{key}" has no value', _COLON)
            if key == "<<":
                inherited += value if isinstance(value, list) else [value]
                continue
            if key in mapping:
                cause = f'"{key}" is given twice, first on line {mapping.lines[key]}'
                self.problems.append(Problem(self._file, line, cause, "Remove one of them."))
            mapping[key], mapping.lines[key] = value, line
        for base in filter(lambda each: isinstance(each, Map), inherited):
            for key in [key for key in base if key not in mapping]:
                mapping[key], mapping.lines[key] = base[key], base.lines[key]
        return mapping

    def _alias(self, name: str, line: int) -> Any:
        if name not in self._anchors:
            self._refuse(line, f'"*{name}" refers to no earlier "&{name}"', _SYNTAX)
        value, size = self._anchors[name]
        self._grow(size, line)
        return value

    def _expanded(self, value: Any, line: int, depth: int) -> Any:
        """A copy in which each alias has a value of its own, for respelling works in place."""
        self._check_depth(depth, line)
        if isinstance(value, list):
            return [self._expanded(item, line, depth + 1) for item in value]
        if not isinstance(value, Map):
            return value
        copy = Map(file=value.file, line=value.line)
        for key, item in value.items():
            copy.lines[key] = value.lines[key]
            copy[key] = self._expanded(item, value.lines[key], depth + 1)
        return copy

    def _check_depth(self, depth: int, line: int) -> None:
        if depth > _DEEPEST:
            self._refuse(line, f"this is nested over the limit of {_DEEPEST} levels")

    def _grow(self, size: int, line: int) -> None:
        self._size += size
        if self._size > limits.SCRIPT_BYTES:
            cause = "with its aliases and includes the script is over the limit of 1 MB"
            self._refuse(line, cause, "Split it into smaller scripts.")

    def _refuse(self, line: int, cause: str, suggestion: str = "") -> NoReturn:
        raise ScriptError([*self.problems, Problem(self._file, line, cause, suggestion)]) from None


def _syntax_hint(text: str, line: int) -> str:
    """The parser notices a look-alike character on its own line, or on the next."""
    nearby = "\n".join(text.split("\n")[max(0, line - 2) : line])
    return next((hint for pattern, hint in _LOOK_ALIKES if re.search(pattern, nearby)), _SYNTAX)


def _children(events: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event


class _Decimal(float):
    """Where text is wanted, 3.50 stays "3.50"."""

    def __init__(self, written: str) -> None:
        self._written = written

    def __str__(self) -> str:
        return self._written


def _plain(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return _Decimal(text) if _FLOAT.fullmatch(text) else text
