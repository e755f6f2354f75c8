"""Each detector finds one kind of gap. Within a level, those listed first matter most."""

from askwright.workflows.testdesign.analysis.detectors import (
    calculations,
    checks,
    clashing_figures,
    clashing_rules,
    edges,
    inputs,
    late_changes,
    otherwise,
    outside_calls,
    periods,
    placeholders,
    readiness,
    references,
    repeats,
    roles,
    states,
    terms,
    vague,
)
from askwright.workflows.testdesign.analysis.gap import Detector

DETECTORS: tuple[Detector, ...] = (
    readiness.detect,
    placeholders.detect,
    clashing_figures.detect,
    clashing_rules.detect,
    edges.detect,
    vague.detect,
    calculations.detect,
    outside_calls.detect,
    states.detect,
    references.detect,
    terms.detect,
    late_changes.detect,
    roles.detect,
    otherwise.detect,
    checks.detect,
    inputs.detect,
    repeats.detect,
    periods.detect,
)
