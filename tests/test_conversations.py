"""Runs every conversation test of the project, with the encoder and without it."""

from dataclasses import replace
from pathlib import Path

import pytest

from askwright.authoring.conversations import find_conversations
from askwright.authoring.rehearsal import rehearse
from askwright.authoring.report import failure

ROOT = Path(__file__).parent.parent
RUNS = [
    pytest.param(each, encoder, id=f"{each.path.name}: {each.test.name}: encoder={encoder}")
    for each in find_conversations([ROOT / "tests", ROOT / "examples"])
    for encoder in (False, True)
    if each.test.encoder in (None, encoder)
]


@pytest.mark.parametrize(("conversation", "with_encoder"), RUNS)
async def test_conversation(conversation, with_encoder, request):
    if with_encoder:
        request.getfixturevalue("_with_encoder")
    test = conversation.test.model_copy(update={"encoder": with_encoder})
    outcome = await rehearse(replace(conversation, test=test))
    assert outcome.verdict == "passed", failure(outcome)
