"""Measures the plain analysis: planted gaps, settled lines, boundaries, and time.

    python benchmarks/questions.py DATA [--misses]

DATA holds `planted/` (documents, each with a JSON file of labels) and `requirements/`.
"""

import argparse
import json
import re
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path

from askwright.documents.readers import read_material, read_pasted
from askwright.language import detect
from askwright.workflows.testdesign.analysis import analyse
from askwright.workflows.testdesign.model import Analysis, Limit

CHARACTERS_A_PAGE = 3_000
ENDING = re.compile(r"(?=[.。|]?\n)(?<![.。|\n])")


def analysed(path: Path) -> Analysis:
    material = read_material(path.name, path.read_bytes())
    return analyse([material], detect(material.text, "en"))


def edges(limit: Limit) -> set[Decimal]:
    """The values on both sides of each edge."""
    bounds = [bound.value for bound in (limit.low, limit.high) if bound]
    sides = {edge + side * limit.step for edge in bounds for side in (-1, 0, 1)}
    return sides | {-value for value in sides if limit.measure == "date"}


def has_boundary(limits: list[Limit], boundary: dict) -> bool:
    def meets(value: float, inside: bool) -> bool:
        wanted = Decimal(str(value))
        return any(wanted in edges(each) and each.admits(wanted) == inside for each in limits)

    return all(meets(each, True) for each in boundary["inside"]) and all(
        meets(each, False) for each in boundary["outside"]
    )


def score(path: Path, show_misses: bool) -> Counter[str]:
    labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    lines = path.read_text(encoding="utf-8").splitlines()
    analysis = analysed(path)

    def from_line(quote: str, *marks: str) -> bool:
        return bool(quote) and any(quote in line for line in lines for m in marks if m in line)

    def asked(*marks: str) -> bool:
        return any(from_line(question.quote, *marks) for question in analysis.questions)

    def limits(mark: str) -> list[Limit]:
        return [each for each in analysis.limits if from_line(each.source.quote, mark)]

    gaps, settled, boundaries = labels["gaps"], labels["settled"], labels["boundaries"]
    missed = [gap for gap in gaps if not asked(gap["quote"], gap.get("also", gap["quote"]))]
    needless = [mark for mark in settled if asked(mark)]
    wrong = [each for each in boundaries if not has_boundary(limits(each["quote"]), each)]
    counts = Counter(gaps=len(gaps), settled=len(settled), boundaries=len(boundaries))
    counts.update(missed=len(missed), needless=len(needless), wrong=len(wrong))
    counts.update(questions=len(analysis.questions))
    report(path.name, counts)
    for miss in (*missed, *needless, *wrong) if show_misses else ():
        print("   ", miss)
    return counts


def report(name: str, counts: Counter[str]) -> None:
    print(
        f"{name}: gaps {counts['gaps'] - counts['missed']}/{counts['gaps']},"
        f" settled lines asked {counts['needless']}/{counts['settled']},"
        f" boundaries {counts['boundaries'] - counts['wrong']}/{counts['boundaries']},"
        f" questions {counts['questions']}"
    )


def letters(number: int) -> str:
    return "q" + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def measure_time(documents: list[Path]) -> None:
    """Lines differ from copy to copy, so that no cache makes a long text look cheap."""
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in documents)
    for pages in (10, 100):
        size = pages * CHARACTERS_A_PAGE
        copies = (ENDING.sub(f" {letters(pages + n)}", text) for n in range(size // len(text) + 1))
        material = read_pasted("long", "\n\n".join(copies)[:size])
        start = time.process_time()
        analyse([material], "en")
        print(f"{pages} pages: {time.process_time() - start:.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true", help="list what was missed")
    options = parser.parse_args()
    planted = sorted((options.data / "planted").glob("*.md"))
    report("in all", sum((score(path, options.misses) for path in planted), Counter()))
    for path in sorted((options.data / "requirements").glob("*")):
        levels = [question.level for question in analysed(path).questions]
        print(f"{path.name}: {levels.count('blocking')} blocking of {len(levels)} questions")
    measure_time(planted)


if __name__ == "__main__":
    main()
