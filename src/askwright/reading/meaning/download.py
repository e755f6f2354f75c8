"""Fetches the encoder from the Hugging Face hub and puts it in place."""

import errno
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from askwright.errors import EncoderError
from askwright.reading.meaning.encoder import FILES, MANIFEST, MODEL, TOKENIZER, is_ready

# Thresholds are tuned to these weights, so a new upload must not change readings unseen.
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_HUB_FILES = ("config.json", TOKENIZER, "model.safetensors")
_PROBE_SECONDS = 5
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOTDIR)


def download(folder: Path, progress: bool = False) -> None:
    """Make the folder hold the encoder, unless it already does."""
    if not is_ready(folder):
        convert(_fetch(progress), folder)


def convert(source: Path, folder: Path) -> None:
    """Build the encoder from a copy of the hub's files, unless the folder already holds it."""
    from filelock import FileLock
    from safetensors import SafetensorError

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            if not is_ready(folder):
                _install(source, folder)
    except OSError as error:
        raise EncoderError(f"The encoder cannot be built in {folder}: {error}") from error
    except (ValueError, LookupError, SafetensorError) as error:
        raise EncoderError(
            f"The encoder cannot be built, because the files in {source} are damaged: {error}. "
            "Delete the model from that cache, and download it again."
        ) from error


def _install(source: Path, folder: Path) -> None:
    """The manifest goes first and comes last, so nobody opens half an encoder."""
    from askwright.reading.meaning.conversion import write_encoder

    partial = folder / ".partial"
    partial.mkdir(exist_ok=True)
    try:
        write_encoder(source, partial)
        (folder / MANIFEST).unlink(missing_ok=True)
        for name in (*FILES, MANIFEST):
            (partial / name).replace(folder / name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _fetch(progress: bool) -> Path:
    """The folder of the hub's cache that holds the model's files."""
    import huggingface_hub as hub

    cached = [hub.try_to_load_from_cache(MODEL, name, revision=_REVISION) for name in _HUB_FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    if hub.is_offline_mode():
        raise EncoderError(
            "The encoder cannot be downloaded: HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE is set."
        )
    try:
        with _hub_output(progress):
            # With no network this fails at once, whereas a download retries for a long time.
            url = hub.hf_hub_url(MODEL, _HUB_FILES[0], revision=_REVISION)
            hub.get_hf_file_metadata(url, timeout=_PROBE_SECONDS)
            paths = [hub.hf_hub_download(MODEL, name, revision=_REVISION) for name in _HUB_FILES]
    except Exception as error:  # the hub lets through the errors of several HTTP libraries
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        # The hub's Xet client is not Python, and its errors may lack a number.
        if getattr(error, "errno", None) in _DISK_ERRORS or "No space left" in cause:
            raise EncoderError(
                f"The encoder cannot be saved in {hub.constants.HF_HUB_CACHE}: {cause}. "
                "Set HF_HUB_CACHE to a folder with 500 MB free."
            ) from error
        raise EncoderError(
            f"The encoder cannot be downloaded from {hub.constants.ENDPOINT}: {cause}. "
            "Check the network, or set HF_ENDPOINT to a mirror."
        ) from error
    return Path(paths[0]).parent


@contextmanager
def _hub_output(progress: bool) -> Iterator[None]:
    """Silence the hub's warnings for a while, and its progress bars unless they are wanted."""
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    hide_bars = not progress and not are_progress_bars_disabled()
    logger.setLevel(logging.CRITICAL)
    if hide_bars:
        disable_progress_bars()
    try:
        yield
    finally:
        logger.setLevel(level)
        if hide_bars:
            enable_progress_bars()
