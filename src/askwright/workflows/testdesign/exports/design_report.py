"""test-design.md: the analysis, the strategy and the cases, with the traceability matrix."""

import re

from askwright.documents.markdown import text
from askwright.language.display import sentences
from askwright.workflows.testdesign.clarify.report import write_report
from askwright.workflows.testdesign.exports import markdown, strategy_report, tables
from askwright.workflows.testdesign.exports.design import Design
from askwright.workflows.testdesign.plan import Case

_HEADING = re.compile(r"(?m)^(?=#{2,5} )")


def write(design: Design) -> str:
    parts, analysis = design.words["parts"], design.analysis
    summary = [line.format(**design.figures) for line in design.words["summary"]]
    sources = design.say("sources", names=tables.joined(analysis.materials, design))
    blocks = [
        markdown.bullets([sources, *summary]),
        markdown.heading(2, parts["analysis"]),
        _analysis(design),
        markdown.heading(2, parts["strategy"]),
        *strategy_report.blocks(design, 3),
        markdown.heading(2, parts["cases"]),
        *_cases(design),
        markdown.heading(2, parts["traceability"]),
        *markdown.section(3, tables.uncovered(design), design.say("all_covered")),
        *markdown.section(3, tables.traceability(design)),
        *markdown.section(3, tables.open_points(design)),
    ]
    return markdown.document(design.say("design_title", sut=analysis.sut), design, blocks)


def _analysis(design: Design) -> str:
    """requirements-analysis.md without its title, and one level down."""
    _, _, body = write_report(design.analysis, design.language).partition("\n")
    return _HEADING.sub("#", body).strip()


def _cases(design: Design) -> list[str]:
    blocks = []
    for feature, cases in design.by_feature.items():
        blocks.append(markdown.heading(3, feature))
        blocks += [block for case in cases for block in _case(case, design)]
    return blocks


def _case(case: Case, design: Design) -> list[str]:
    covers = tables.covered_by(case, design)
    facts = [
        case.priority,
        design.technique_of(case),
        covers and design.say("covers", ids=covers),
        design.say("run_first") if case.run_first and design.is_pressed else "",
        design.credit(case),
    ]
    unnamed = [p for p in case.open_points if not any(p in step.expected for step in case.steps)]
    steps = ((str(n), s.action, s.data, s.expected) for n, s in enumerate(case.steps, 1))
    return [
        markdown.heading(4, f"{case.id} {case.title}"),
        text(" · ".join(filter(None, facts))),
        markdown.labelled(
            design.say("preconditions"), sentences(design.language, *case.preconditions)
        ),
        markdown.untitled(tables.table_of("steps", design, steps)),
        markdown.labelled(design.say("open_point"), "\n".join(unnamed)),
    ]
