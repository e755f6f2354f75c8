"""Ties findings to the concerns that they may explain, and gives each concern a verdict."""

import math
from collections import Counter
from typing import Literal

from pydantic import BaseModel

from askwright.reading.meaning.wording import grams
from askwright.reading.reply import Embedder
from askwright.workflows.skilltuning.deep_analysis import DeepAnalysis, line_of
from askwright.workflows.skilltuning.diagnosis import Finding, Tokens, count_tokens, diagnose
from askwright.workflows.skilltuning.diagnosis.delegations import CALL
from askwright.workflows.skilltuning.requirements.model import Analysis, Dimension
from askwright.workflows.skilltuning.requirements.symptoms import speaks_of
from askwright.workflows.skilltuning.skill import Skill
from askwright.workflows.skilltuning.taxonomy import Category, Taxonomy
from askwright.workflows.skilltuning.wording import Wording

_CAUSES = 3
_PASSAGES = 3
_SHORTLIST = 150
_SHORTEST = 15
_NEAR = 0.2
_UNRELATED, _RELATED, _OWN, _NAMED = range(4)  # how well a finding explains a concern


class Passage(BaseModel):
    """A line of the skill."""

    file: str
    line: int
    text: str


class Verdict(BaseModel):
    """What can be said about one concern."""

    dimension: str
    verdict: Literal["likely_cause", "nothing_found", "not_examined"]
    causes: list[Finding] = []
    passages: list[Passage] = []
    """With no cause: those nearest to the complaint."""
    host_may_be_at_fault: bool = False


class Diagnosis(BaseModel):
    """A skill as it stood at one moment."""

    findings: list[Finding]
    verdicts: list[Verdict]
    tokens: Tokens
    deep: DeepAnalysis | None = None


def examine(
    skill: Skill,
    analysis: Analysis,
    words: Wording,
    deep: DeepAnalysis | None = None,
    encoder: Embedder | None = None,
) -> Diagnosis:
    """The LLM's findings stand for as long as the words that they quote do."""
    findings = diagnose(skill, words, analysis.derived_focus_areas)
    for finding in findings:
        fits = {d.id: _fit(finding, d, words.taxonomy) for d in analysis.dimensions}
        finding.dimension = max(fits, key=fits.__getitem__) if any(fits.values()) else None
    for finding in deep.findings if deep else ():
        if line := line_of(finding.evidence, skill, finding.file):
            findings.append(finding.model_copy(update={"line": line}))
    findings.sort(key=lambda finding: finding.dimension is None)
    # A model whose every quote was false has shown nothing about the skill.
    read = deep.dimensions if deep and (deep.findings or not deep.discarded) else []
    unexamined = {each.id for each in analysis.undetected} - set(read)
    verdicts = []
    for dimension in analysis.dimensions:
        verdict = Verdict(dimension=dimension.id, verdict="likely_cause")
        verdict.causes = _causes(findings, dimension, words.taxonomy)
        if not verdict.causes:
            verdict.verdict = "not_examined" if dimension.id in unexamined else "nothing_found"
            verdict.passages = _nearest(skill, dimension.description, encoder)
            verdict.host_may_be_at_fault = speaks_of(dimension.description, "host")
        verdicts.append(verdict)
    return Diagnosis(findings=findings, verdicts=verdicts, tokens=count_tokens(skill), deep=deep)


def _causes(findings: list[Finding], dimension: Dimension, taxonomy: Taxonomy) -> list[Finding]:
    """A finding that is merely related is named only for want of a better one."""
    fits = [(_fit(each, dimension, taxonomy), each) for each in findings]
    fits.sort(key=lambda pair: -pair[0])
    least = _OWN if fits and fits[0][0] >= _OWN else _RELATED
    return [each for fit, each in fits if fit >= least][:_CAUSES]


def _fit(finding: Finding, dimension: Dimension, taxonomy: Taxonomy) -> int:
    """Best when the complaint names the finding's very symptom."""
    category = taxonomy.categories.get(dimension.inferred_category) or Category()
    if finding.source != "built-in":
        return _NAMED if finding.dimension == dimension.id else _UNRELATED
    if speaks_of(dimension.description, finding.id):
        return _NAMED
    if "tool" in finding.values and not CALL.match(f"{finding.values['tool']}("):
        return _UNRELATED  # a missing tool explains a failing subagent only if it starts one
    if finding.id in category.patterns:
        return _OWN
    # Faults in the body cannot explain a skill that is never loaded, or loaded too often.
    is_about_loading = speaks_of(dimension.description, "triggering")
    return _RELATED if finding.id in category.also and not is_about_loading else _UNRELATED


def _nearest(skill: Skill, complaint: str, encoder: Embedder | None) -> list[Passage]:
    """By meaning among the lines that share the rarest words, or by those words alone."""
    lines = [
        line
        for file in skill.instructions
        for line in file.lines
        if (line.kind == "prose" or line.folded.startswith("description:"))
        and len(line.text.strip().encode()) >= _SHORTEST
    ]
    if speaks_of(complaint, "triggering"):  # the host sees no more when it chooses a skill
        lines = [line for line in lines if line.kind != "prose"] or lines
    wanted = grams(complaint)
    shared = {line: grams(line.text) & wanted for line in lines}
    counts = Counter(gram for each in shared.values() for gram in each)
    scores = {
        line: sum(math.log(1 + len(lines) / counts[gram]) * len(gram.encode()) for gram in common)
        for line, common in shared.items()
    }
    shortlist = sorted(lines, key=lambda line: -scores[line])[:_SHORTLIST]
    if encoder and shortlist:
        vectors = encoder.embed([complaint, *(line.text for line in shortlist)])
        scores = dict(zip(shortlist, (vectors[1:] @ vectors[0]).tolist(), strict=True))
        shortlist.sort(key=lambda line: -scores[line])
    nearest = [line for line in shortlist[:_PASSAGES] if scores[line] > _NEAR] or shortlist[:1]
    return [Passage(file=e.file, line=e.number, text=e.text.strip()[:200]) for e in nearest]
