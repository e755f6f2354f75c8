"""How long the tests of faults run, and the seed of all their chance."""

import os
import secrets

import hypothesis

SOAK = float(os.environ.get("SOAK") or 1)
# A plain run is always the same run. A soak goes somewhere new each time.
SEED = int(os.environ.get("SEED") or (secrets.randbelow(10**6) if SOAK > 1 else 0))


def rounds(usual):
    return range(max(1, round(usual * SOAK)))


def examples(usual):
    """Hypothesis's settings: seeded, with no memory of earlier runs and no eye on the clock."""
    settings = hypothesis.settings(
        max_examples=len(rounds(usual)),
        deadline=None,
        database=None,
        derandomize=False,  # it is on by default in CI, where it would take the place of SEED
        suppress_health_check=[hypothesis.HealthCheck.too_slow],
    )
    return lambda test: hypothesis.seed(SEED)(settings(test))
