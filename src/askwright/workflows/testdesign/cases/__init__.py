"""Test cases, computed from the analysis by one technique a file."""

from askwright.workflows.testdesign.cases.design import Drafts, as_edited
from askwright.workflows.testdesign.cases.scenarios import add_scenarios
from askwright.workflows.testdesign.cases.traceability import trace
from askwright.workflows.testdesign.cases.wishes import users_case

__all__ = ["Drafts", "add_scenarios", "as_edited", "trace", "users_case"]
