"""Uploads become names with bytes. None is ever a path on this machine."""

from collections import defaultdict
from collections.abc import Sequence

from fastapi import UploadFile
from starlette.exceptions import HTTPException

from askwright import limits
from askwright.documents.escaping import printable
from askwright.documents.folders import pack_files

SESSION_BYTES = 250_000_000
_LONGEST_NAME = 1_000


def read_uploads(uploads: Sequence[UploadFile], stored: int) -> list[tuple[str, bytes]]:
    """Files named `folder/...` become one `folder.zip`. `stored` is what the session holds."""
    files: list[tuple[str, bytes]] = []
    folders: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for upload in uploads:
        name = _name(upload)
        if "/" in name:
            folders[f"{name.partition('/')[0]}.zip"][name] = upload.file.read()
        else:
            files.append((name, upload.file.read()))
    files += [(name, pack_files(name, content)) for name, content in folders.items()]
    size = sum(len(content) for _, content in files)
    if size > limits.FILE_BYTES:
        raise HTTPException(413, f"the upload is over the limit of {limits.FILE_BYTES / 1e6:g} MB")
    if size + stored > SESSION_BYTES:
        detail = f"the session's files would be over the limit of {SESSION_BYTES / 1e6:g} MB"
        raise HTTPException(413, detail)
    return files


def _name(upload: UploadFile) -> str:
    name = " ".join(printable(upload.filename or "").splitlines()).replace("\\", "/")
    if {"", ".", ".."} & {*name.split("/")} or len(name) > _LONGEST_NAME:
        raise HTTPException(422, f'"{name[:80]}" is not the name of a file, or of one in a folder')
    return name.encode(errors="replace").decode()
