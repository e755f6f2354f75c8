"""Reads text however it was saved: UTF-8, UTF-16 or GB18030, with any line ends."""

import codecs
import re
from pathlib import Path

from askwright.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ASCII = re.compile(r"[\x00-\x7f]+")
_LETTERS_TRIED = 2000


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > limit:
        raise InputError(f"{path} is over the limit of {limit / 1e6:g} MB")
    return content


def decode(content: bytes) -> str:
    """The text in these bytes, with \\n for every line end."""
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in content and not content.startswith(tuple(mark for mark, _ in _MARKS)):
            raise InputError("this is not a text file") from None
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is damaged: it is not valid {error.encoding}") from None
    if "\0" in text:
        raise InputError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    stray = content.count(0) * 20 < len(content) and _mostly(content[:4000], "utf-8", fits="utf-8")
    if b"\0" in content and len(content) % 2 == 0 and not stray:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    if _mostly(content, "utf-8", fits="utf-8"):
        return "utf-8"
    # charset-normalizer alone misreads a few words of Chinese, as a script or a reply may have.
    # Nearly any bytes are valid GB18030, so it must also give everyday characters.
    if _mostly(content, "gb18030", fits="gb2312"):
        return "gb18030"
    from charset_normalizer import from_bytes

    guess = from_bytes(content, cp_isolation=["gb18030", "big5", "cp1252"]).best()
    return guess.encoding if guess else "utf-8"


def _mostly(content: bytes, encoding: str, fits: str) -> bool:
    """Whether most of what is not ASCII decodes to characters that `fits` has."""
    wide = _ASCII.sub("", content.decode(encoding, "replace"))[:_LETTERS_TRIED]
    sound = sum(letter != "\ufffd" and letter.encode(fits, "ignore") != b"" for letter in wide)
    return sound >= 0.8 * len(wide)
