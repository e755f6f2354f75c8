"""What an LLM adds to the plain analysis. It can take nothing away from it."""

import asyncio
from collections.abc import Callable, Sequence

from askwright.documents.material import Material
from askwright.llm import Consultation
from askwright.workflows.testdesign.llm_analysis.asking import ask_for_findings
from askwright.workflows.testdesign.llm_analysis.merging import merge
from askwright.workflows.testdesign.llm_analysis.passages import Finding, passages_of, wording
from askwright.workflows.testdesign.llm_analysis.review import is_careful, upheld
from askwright.workflows.testdesign.model import Analysis

__all__ = ["deepen"]

_MOST_FAILURES = 2


async def deepen(
    analysis: Analysis,
    materials: Sequence[Material],
    llm: Consultation,
    language: str,
    report: Callable[[str, int, int], None],
) -> Analysis:
    """The analysis with what the model finds, the material bears out and a review upholds.

    A model that shows poor judgement, or keeps failing, is asked no further.
    """
    passages = await asyncio.to_thread(passages_of, analysis, materials, language, llm.name)
    progress = wording(language)["progress"].format(model=llm.name)
    report(progress, 0, len(passages))
    kept: list[Finding] = []
    failures = 0
    for done, passage in enumerate(passages if await is_careful(llm, language) else (), 1):
        findings = await ask_for_findings(passage, llm)
        kept += await upheld(findings or (), passage, llm)
        report(progress, done, len(passages))
        failures = failures + 1 if findings is None else 0
        if failures == _MOST_FAILURES:
            break
    return merge(analysis, kept, materials)
