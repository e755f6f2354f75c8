"""Reads a web page saved as one file, which is also what Confluence exports as "Word"."""

from email import message_from_bytes

from askwright.documents.readers import html
from askwright.documents.readers.draft import Draft
from askwright.documents.readers.unreadable import UnreadableError


def read(content: bytes) -> Draft:
    return html.read(_page(content))


def sample(content: bytes) -> str:
    return html.sample(_page(content))


def _page(content: bytes) -> bytes:
    for part in message_from_bytes(content).walk():
        if part.get_content_type() == "text/html":
            page = part.get_payload(decode=True)
            if isinstance(page, bytes):
                return page
    raise UnreadableError("no_text")
