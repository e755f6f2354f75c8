"""The container that Word and Excel files share."""

import io
import re
import zipfile
from html import unescape

from askwright import limits
from askwright.documents.folders import check_stated_sizes
from askwright.documents.readers.unreadable import UnreadableError

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_FOLDERS = {"word": "docx", "xl": "xlsx"}
_SAMPLE_BYTES = 500_000
_TEXT = re.compile(r"<(?:w:)?t(?: [^<>]*)?>([^<]*)")


def format_of(content: bytes) -> str | None:
    """`docx` or `xlsx`, once the file is known to be safe to unpack. None for no container."""
    if content.startswith(_COMPOUND):
        if _ENCRYPTED in content:
            raise UnreadableError("encrypted")
        raise UnreadableError("old_office")
    if not content.startswith(_ZIP):
        return None
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > limits.UNPACKED_BYTES:
        raise UnreadableError("unpacks_too_large", megabytes=limits.UNPACKED_BYTES / 1e6)
    if any(entry.flag_bits & 1 for entry in entries):
        raise UnreadableError("encrypted")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_stated_sizes(archive)
    folders = {entry.filename.partition("/")[0] for entry in entries}
    for folder, name in _FOLDERS.items():
        if folder in folders:
            return name
    raise UnreadableError("archive")


def first_words(content: bytes, *prefixes: str) -> str:
    """The text at the start of the first part whose name begins with each of the prefixes."""
    words = []
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for prefix in prefixes:
            for name in sorted(each for each in archive.namelist() if each.startswith(prefix))[:1]:
                with archive.open(name) as part:
                    words += _TEXT.findall(part.read(_SAMPLE_BYTES).decode(errors="ignore"))
    return unescape(" ".join(words))
