"""Counts the numbers that Word shows before list items and headings, but does not store."""

import re
from collections import defaultdict
from dataclasses import dataclass

from lxml.etree import _Element as Element

from askwright.language import table

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def setting(element: Element | None, *path: str) -> str | None:
    """The value of the setting at this path of tags: "" if it has none, None if it is not set."""
    found = None if element is None else element.find("/".join(W + tag for tag in path))
    return None if found is None else found.get(W + "val", "")


@dataclass(frozen=True)
class _Level:
    form: str = "bullet"
    pattern: str = ""
    start: int = 1


class Numbering:
    """The lists of one document, and how far each has counted."""

    def __init__(self, definitions: Element | None) -> None:
        self._levels: dict[tuple[str, int], _Level] = {}
        self._families: dict[str, str] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        if definitions is not None:
            self._define(definitions)

    def next(self, list_id: str, level: int) -> str:
        """The marker of the list's next item at this level, from 0."""
        family = self._families.get(list_id, "")
        own = self._levels.get((family, level), _Level())
        counts = {at: count for at, count in self._counts[family].items() if at <= level}
        following = counts[level] + 1 if level in counts else own.start
        counts[level] = self._restarts.pop((list_id, level), following)
        self._counts[family] = counts
        if own.form == "bullet":
            return "-"

        def shown(reference: re.Match[str]) -> str:
            at = int(reference[1]) - 1
            each = self._levels.get((family, at), _Level())
            return _written(counts.get(at, each.start), each.form)

        return re.sub(r"%(\d)", shown, own.pattern).strip()

    def _define(self, definitions: Element) -> None:
        for family in definitions.iterfind(W + "abstractNum"):
            for level in family.iterfind(W + "lvl"):
                key = family.get(W + "abstractNumId", ""), int(level.get(W + "ilvl", 0))
                self._levels[key] = _Level(
                    setting(level, "numFmt") or "decimal",
                    setting(level, "lvlText") or "",
                    int(setting(level, "start") or 1),
                )
        for each in definitions.iterfind(W + "num"):
            list_id = each.get(W + "numId", "")
            self._families[list_id] = setting(each, "abstractNumId") or ""
            for override in each.iterfind(W + "lvlOverride"):
                if start := setting(override, "startOverride"):
                    self._restarts[list_id, int(override.get(W + "ilvl", 0))] = int(start)


def _written(number: int, form: str) -> str:
    tens, units = divmod(number, 10)
    if form.endswith("Letter") and 0 < number <= 26:
        letters = chr(ord("a") + number - 1)
    elif form.endswith("Roman") and 0 < number < 40:
        letters = "x" * tens + _ROMAN[units]
    elif form.startswith(("chinese", "japanese", "taiwanese")) and 0 < number < 100:
        numerals: str = table("zh", "material")["counting"]["digits"]
        digits, ten = ["", *numerals], numerals[-1]
        letters = (digits[tens] if tens > 1 else "") + (ten if tens else "") + digits[units]
    else:
        letters = f"{number:02}" if form == "decimalZero" else str(number)
    return letters.upper() if form.startswith("upper") else letters
