"""A folder as one zip archive, so that it is stored like any other file."""

import copy
import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from askwright import limits
from askwright.errors import InputError

_LEFT_OUT = {".git", "node_modules", "__pycache__", ".venv", "__MACOSX"}
_CHUNK = 1_000_000


def pack(folder: Path) -> bytes:
    """The folder's files. Links that loop, or that lead out of it, are left out."""
    archive, size = io.BytesIO(), 0
    with zipfile.ZipFile(archive, "w") as files:
        for path in _files(folder):
            if (size := size + path.stat().st_size) > limits.FILE_BYTES:
                raise InputError(f"{folder} is over the limit of {limits.FILE_BYTES / 1e6:g} MB")
            try:
                content = path.read_bytes()
            except OSError as error:
                raise InputError(f"cannot read {path}: {error.strerror}") from None
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            files.writestr(zipfile.ZipInfo(name), content)  # undated, so equal files pack alike
    return archive.getvalue()


def pack_files(name: str, files: Mapping[str, bytes]) -> bytes:
    """Files that are in memory, by their paths inside the archive of this name."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for given, content in sorted(files.items()):
            if not _LEFT_OUT & {*(path := _inside(name, given)).parts}:
                packed.writestr(zipfile.ZipInfo(str(path)), content)
    return archive.getvalue()


def unpack(name: str, archive: bytes) -> dict[str, bytes]:
    """The files of a zip archive by their paths, in memory."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            entries = [entry for entry in files.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > limits.UNPACKED_BYTES:
                megabytes = limits.UNPACKED_BYTES / 1e6
                raise InputError(f"{name} unpacks to over the limit of {megabytes:g} MB")
            check_stated_sizes(files)
            paths = {_inside(name, entry.filename): entry for entry in entries}
            return {str(p): files.read(e) for p, e in paths.items() if not _LEFT_OUT & {*p.parts}}
    except InputError:
        raise
    except Exception as error:  # each compression method has errors of its own
        raise InputError(f"{name} is damaged, encrypted or not a zip archive: {error}") from None


def check_stated_sizes(archive: zipfile.ZipFile) -> None:
    """Raises BadZipFile for an entry that holds more than its header states.

    zipfile would cut it to that size, but only after inflating a gigabyte or more of it.
    """
    for entry in archive.infolist():
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is not compressed with Deflate, the usual method")
        longer = copy.copy(entry)
        longer.file_size += 1
        with archive.open(longer) as part:
            if sum(map(len, iter(partial(part.read, _CHUNK), b""))) > entry.file_size:
                raise zipfile.BadZipFile("a part is larger than it says")


def _files(folder: Path) -> Iterator[Path]:
    root = folder.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - _LEFT_OUT)
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and path.resolve().is_relative_to(root):
                yield path


def _inside(archive: str, name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in name[:2]:
        raise InputError(f'{archive} holds "{name}", which lies outside its folder')
    return path
