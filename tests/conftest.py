import os

import pytest


@pytest.fixture(scope="session")
def encoder():
    """The real sentence encoder. CI must have it; elsewhere its tests are skipped without it."""
    from askwright.reading.meaning.encoder import Encoder, default_folder, is_ready

    if not is_ready(default_folder()):
        reason = "needs the encoder: askwright model download"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return Encoder(default_folder())
