"""Test cases, computed from the analysis by one technique a file."""

from askwright.workflows.testdesign.cases.design import design_cases
from askwright.workflows.testdesign.cases.scenarios import add_scenarios
from askwright.workflows.testdesign.cases.traceability import trace
from askwright.workflows.testdesign.cases.wishes import users_case
from askwright.workflows.testdesign.cases.words import technique_name

__all__ = ["add_scenarios", "design_cases", "technique_name", "trace", "users_case"]
