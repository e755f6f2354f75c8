"""What an LLM adds to the plain analysis. It can take nothing away from it."""

import asyncio
from collections.abc import Callable, Sequence

from askwright.documents.material import Material
from askwright.errors import ModelFailedError
from askwright.llm import Consultation
from askwright.workflows.testdesign.llm_analysis.asking import ask_for_findings
from askwright.workflows.testdesign.llm_analysis.merging import merge
from askwright.workflows.testdesign.llm_analysis.passages import Finding, passages_of, wording
from askwright.workflows.testdesign.llm_analysis.review import review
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

    A model that keeps failing, or that shows poor judgement, is asked no further.
    """
    passages = await asyncio.to_thread(passages_of, analysis, materials, language, llm.name)
    progress = wording(language)["progress"].format(model=llm.name)
    upheld: list[Finding] = []
    failures = 0
    for done, passage in enumerate(passages):
        report(progress, done, len(passages))
        findings = await ask_for_findings(passage, llm)
        verdict = None if findings is None else await review(findings, passage, llm)
        if verdict and not verdict.is_sound:
            llm.failure = ModelFailedError("it misjudged known cases, so its findings were dropped")
            break
        failures = 0 if verdict else failures + 1
        if failures == _MOST_FAILURES:
            break
        upheld += verdict.upheld if verdict else ()
    report(progress, len(passages), len(passages))
    return merge(analysis, upheld, materials)
