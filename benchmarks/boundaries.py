"""Scores the boundary cases: python benchmarks/boundaries.py FOLDER

FOLDER holds `planted/NAME.md`, each with a `NAME.json` whose `boundaries` have a `quote` and the
values `inside` and `outside`. A boundary counts when every value has a case with that verdict,
traced to a requirement from the quoted line.
"""

import argparse
import json
from pathlib import Path

from askwright.documents.readers import read_material
from askwright.language import detect
from askwright.workflows.testdesign.analysis import analyse
from askwright.workflows.testdesign.exports.design import design_of
from askwright.workflows.testdesign.plan import Edits


def tried(path):
    """Each boundary case as its quoted line, its value and its verdict."""
    language = detect(path.read_text(encoding="utf-8"), "en")
    analysis = analyse([read_material(path.name, path.read_bytes())], language)
    quotes = {each.id: each.source.quote for each in analysis.requirements}
    return [
        (squeezed(quotes[id]), case.boundary.value, case.boundary.inside)
        for case in design_of(analysis, Edits(), language).cases
        if case.boundary
        for id in case.requirements
    ]


def squeezed(text):
    return "".join(filter(str.isalnum, text))


def missing(boundary, cases):
    quote = squeezed(boundary["quote"])
    found = {(value, inside) for line, value, inside in cases if quote in line or line in quote}
    wanted = [
        (value, side == "inside") for side in ("inside", "outside") for value in boundary[side]
    ]
    return [
        value
        for value, inside in wanted
        if (value, inside) not in found or (value, not inside) in found
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="show each boundary that is missed")
    arguments = parser.parse_args()
    right = total = 0
    for labels in sorted((arguments.folder / "planted").glob("*.json")):
        cases = tried(labels.with_suffix(".md"))
        planted = json.loads(labels.read_text(encoding="utf-8"))["boundaries"]
        misses = [(each["quote"], lack) for each in planted if (lack := missing(each, cases))]
        print(f"{labels.stem}: {len(planted) - len(misses)} of {len(planted)}")
        for quote, values in misses if arguments.misses else ():
            print(f"  {quote}: no right case for {values}")
        right, total = right + len(planted) - len(misses), total + len(planted)
    print(f"all: {right} of {total} ({right / total:.0%})")


if __name__ == "__main__":
    main()
