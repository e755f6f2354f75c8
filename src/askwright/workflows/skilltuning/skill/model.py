"""A skill, and the ways to look through it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import InitVar, dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path, PurePosixPath

from askwright import limits
from askwright.errors import InputError
from askwright.textfile import decode
from askwright.workflows.skilltuning.skill.cues import anchors, cue
from askwright.workflows.skilltuning.skill.front_matter import (
    FrontMatter,
    front_length,
    read_front_matter,
)
from askwright.workflows.skilltuning.skill.lines import Line, read_lines
from askwright.workflows.skilltuning.skill.tokens import estimate_tokens

MAIN = "SKILL.md"

_PROSE = {".md", ".markdown", ".txt"}
_SCRIPTS = {".js", ".mjs", ".cjs", ".ts", ".py", ".sh"}
_FOR_PEOPLE = ("readme", "changelog", "license", "licence", "contributing", "test-", "test_")
_ILLUSTRATIONS = {"examples", "example", "templates", "assets", "tests", "test", "evals"}
_BACKGROUND = {"references", "reference", "docs", "specs"}
_NEARBY = 80


@dataclass(eq=False)
class File:
    """A text file of a skill. It remembers its searches, since a fix leaves most files alone."""

    path: str
    text: str

    def __post_init__(self) -> None:
        self._held: dict[tuple[str, ...], list[Line]] = {}
        self._matched: dict[str, list[tuple[Line, int]]] = {}
        self._counted: dict[str, int] = {}

    @cached_property
    def front_matter(self) -> FrontMatter:
        return read_front_matter(self.text)

    @cached_property
    def lines(self) -> list[Line]:
        return read_lines(self.path, self.text.removesuffix("\n"), front_length(self.text))

    @cached_property
    def tokens(self) -> int:
        """Of its body: a host reads the front matter apart."""
        return estimate_tokens(self.text.split("\n", front_length(self.text))[-1])

    @cached_property
    def folded(self) -> str:
        return "\n".join(line.folded for line in self.lines)

    @cached_property
    def is_prose(self) -> bool:
        return PurePosixPath(self.path).suffix.lower() in _PROSE

    @cached_property
    def instructs(self) -> bool:
        """Whether an agent follows or runs it, unlike data, examples and notes for people."""
        path = PurePosixPath(self.path.lower())
        is_aside = path.name.startswith(_FOR_PEOPLE) or _ILLUSTRATIONS & {*path.parts}
        return path.suffix in _PROSE | _SCRIPTS and not is_aside

    @cached_property
    def is_reference(self) -> bool:
        """Whether it is for looking things up, so that its code may be mere illustration."""
        path = PurePosixPath(self.path.lower())
        return self.is_prose and bool(_BACKGROUND & {*path.parts} or "reference" in path.name)

    def holding(self, words: Iterable[str]) -> list[Line]:
        """The lines that hold any of these lower-case strings."""
        if (key := tuple(words)) not in self._held:
            rows = {row for word in key for row in self._rows_with(word)}
            self._held[key] = [self.lines[row] for row in sorted(rows)]
        return self._held[key]

    def matching(self, rule: str) -> list[tuple[Line, int]]:
        """The lines that match a rule of `cues.toml`, each with the place where it does."""
        if rule not in self._matched:
            lines = (line for line in self.holding(anchors(rule)) if line.kind != "front")
            search = cue(rule).search
            self._matched[rule] = [(e, match.start()) for e in lines if (match := search(e.folded))]
        return self._matched[rule]

    def count(self, words: str) -> int:
        if words not in self._counted:
            self._counted[words] = self.text.count(words)
        return self._counted[words]

    def _rows_with(self, word: str) -> Iterator[int]:
        position = self.folded.find(word) if self._letters.issuperset(word) else -1
        while position >= 0:
            yield (row := bisect_right(self._ends, position))
            position = self.folded.find(word, self._ends[row])

    @cached_property
    def _letters(self) -> frozenset[str]:
        """Spares a search for Chinese words in an English file."""
        return frozenset(self.folded)

    def section(self, line: Line) -> list[Line]:
        """The nearby lines between the headings around this one."""
        return self._between(line, self._headings, with_start=True)

    def block(self, line: Line) -> list[Line]:
        """The nearby lines of the same code block or script."""
        return self._between(line, self._fences, with_start=False)

    def under(self, heading: Line) -> list[Line]:
        """A heading with its section and subsections."""
        later = range(bisect_right(self._headings, heading.number), len(self._headings))
        headings = (self.lines[self._headings[index] - 1] for index in later)
        end = next((h.number - 1 for h in headings if h.level <= heading.level), len(self.lines))
        return self.lines[heading.number - 1 : end]

    @property
    def headings(self) -> list[Line]:
        return [self.lines[number - 1] for number in self._headings]

    def _between(self, line: Line, marks: list[int], *, with_start: bool) -> list[Line]:
        index = bisect_right(marks, line.number)
        start = marks[index - 1] - with_start if index else 0
        end = marks[index] - 1 if index < len(marks) else len(self.lines)
        return self.lines[max(start, line.number - _NEARBY) : min(end, line.number + _NEARBY)]

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(len(line.folded) + 1 for line in self.lines))

    @cached_property
    def _headings(self) -> list[int]:
        return [line.number for line in self.lines if line.kind == "heading"]

    @cached_property
    def _fences(self) -> list[int]:
        return [line.number for line in self.lines if line.kind == "fence"]


@dataclass(eq=False)
class Skill:
    """The files of one skill, by their paths within its folder."""

    contents: Mapping[str, bytes]
    folder_name: str | None = None
    root: Path | None = None
    """Its folder, if that is on this machine."""
    unread: dict[str, str] = field(default_factory=dict)
    """Why each file was passed over: `binary`, `large`, `loop`, `outside`, `dangling`, `denied`."""
    already_read: InitVar[Mapping[str, File] | None] = None

    def __post_init__(self, already_read: Mapping[str, File] | None) -> None:
        self.files: dict[str, File] = {}
        for path in sorted(self.contents, key=lambda path: (path != MAIN, path)):
            try:
                if already_read and path in already_read:
                    self.files[path] = already_read[path]
                else:
                    self._take(path)
            except InputError as error:
                if path == MAIN:
                    raise InputError(
                        f"cannot read {(self.root or Path()) / MAIN}: {error}"
                    ) from None
                self.unread[path] = "binary"

    @property
    def main(self) -> File:
        return self.files[MAIN]

    @property
    def name(self) -> str:
        return self.main.front_matter.text("name") or self.folder_name or MAIN

    @cached_property
    def instructions(self) -> list[File]:
        return [file for file in self.files.values() if file.instructs]

    def holding(self, *words: str) -> Iterator[Line]:
        """The lines of instruction or code with any of these strings, less the bad examples."""
        for file in self.instructions:
            for line in file.holding(words):
                if not line.is_warning and line.kind != "front":
                    yield line

    def changed(self, contents: Mapping[str, bytes]) -> "Skill":
        """The skill as it would be with these files."""
        return _changed(self, tuple(contents.items()))

    def _take(self, path: str) -> None:
        content = self.contents[path]
        if len(content) > limits.TEXT_CHARACTERS:
            if path == MAIN:
                raise InputError(f"it is over the limit of {limits.TEXT_CHARACTERS:,} bytes")
            self.unread[path] = "large"
        elif b"\0" in content[:4096] and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise InputError("this is not a text file")
        else:
            self.files[path] = File(path, _text(content))


@lru_cache(maxsize=2)
def _changed(skill: Skill, changes: tuple[tuple[str, bytes], ...]) -> Skill:
    """A fix is tried before it is offered, and on a yes that same skill is wanted again."""
    contents = dict(changes)
    kept = {path: file for path, file in skill.files.items() if path not in contents}
    whole = {**skill.contents, **contents}
    return Skill(whole, skill.folder_name, skill.root, dict(skill.unread), kept)


def _text(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        return decode(content)
