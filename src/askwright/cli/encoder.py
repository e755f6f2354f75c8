"""Only the command line downloads the encoder."""

import os
import sys
from pathlib import Path

from askwright.errors import EncoderError
from askwright.reading.background import encoder_folder
from askwright.reading.meaning.encoder import Encoder, is_ready


def fetch() -> Path:
    """Download the encoder unless it is there, and give its folder."""
    folder = encoder_folder()
    if folder is None:
        raise EncoderError("ASKWRIGHT_ENCODER is off: unset it, or give it a folder")
    if not is_ready(folder):
        from askwright.reading.meaning.download import download

        print(
            "Downloading the sentence encoder, once (476 MB). ASKWRIGHT_ENCODER=off does without.",
            file=sys.stderr,
        )
        download(folder, progress=True)
    return folder


def learn_examples(folder: Path) -> None:
    """Do now, for every installed workflow, what its first interview would have to wait for."""
    from askwright.engine.catalog import Workflows, load_script
    from askwright.engine.program import Program

    encoder = Encoder(folder)
    for name in Workflows():
        print(f"Learning the example sentences of {name}.", file=sys.stderr)
        Program(load_script(name)).prepare(encoder)


def fetch_if_wanted() -> None:
    """Before an interview, which can do without it. A folder that the user named is left alone."""
    if os.environ.get("ASKWRIGHT_ENCODER") or not (folder := encoder_folder()) or is_ready(folder):
        return
    try:
        fetch()
    except EncoderError as error:
        print(f"askwright: {error}", file=sys.stderr)
    else:
        print(
            "Each workflow learns its example sentences once, so its first reply is slow.\n"
            "`askwright model download` does that ahead of time.",
            file=sys.stderr,
        )
