import pytest

from askwright.workflows.testdesign.exports.design import design_of
from askwright.workflows.testdesign.model import (
    Analysis,
    Bound,
    Field,
    Flow,
    FlowStep,
    Limit,
    Requirement,
    Source,
)
from askwright.workflows.testdesign.plan import Edits


def _bike_hire(language):
    def said(requirement):
        return Source(requirement=requirement, place="line 1")

    steps = ["The rider scans a bike.", "The system opens the lock."]
    return Analysis(
        language=language,
        sut="Pedal",
        materials=("pedal.md",),
        features=("Hiring", "退款"),
        requirements=(
            Requirement(id="R1", text=" ".join(steps), feature="Hiring"),
            Requirement(id="R2", text="A group has 1 to 6 riders.", feature="Hiring"),
            Requirement(id="R3", text="车锁故障时系统退还押金。", feature="退款"),
            Requirement(id="R4", text="The shop sells helmets.", in_scope=False),
        ),
        flows=(
            Flow(
                name="Hire a bike",
                steps=(FlowStep(text=steps[0]), FlowStep(text=steps[1], by_system=True)),
                feature="Hiring",
                source=said("R1"),
            ),
        ),
        fields=(Field(name="Riders", type="integer", feature="Hiring", source=said("R2")),),
        limits=(
            Limit(
                subject="Riders",
                low=Bound(value=1),
                high=Bound(value=6),
                feature="Hiring",
                source=said("R2"),
            ),
        ),
    )


@pytest.fixture
def design_in():
    """Makes the design of a small model that was not read from any document."""
    return lambda language, is_draft=False: design_of(
        _bike_hire(language), Edits(), language, is_draft
    )


@pytest.fixture
def design(design_in):
    return design_in("en")
