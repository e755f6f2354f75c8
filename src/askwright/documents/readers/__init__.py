"""Files in: each kind of file becomes the same headings, paragraphs, items and rows."""

from collections.abc import Iterator
from contextlib import contextmanager

from askwright.documents.material import Material
from askwright.documents.readers.formats import reader_for, reader_for_text, rows_of
from askwright.documents.readers.outline import finish
from askwright.documents.readers.tables import Row
from askwright.documents.readers.unreadable import UnreadableError
from askwright.errors import InputError

_SAMPLE = 10_000


def read_material(name: str, content: bytes) -> Material:
    """What a file says. Raises InputError, which names the file and the cause."""
    with _naming(name):
        return finish(name, reader_for(name, content).read(content))


def read_pasted(name: str, text: str) -> Material:
    """What a pasted text says, be it plain, Markdown or cells from a spreadsheet."""
    with _naming(name):
        return finish(name, reader_for_text(text).read(text.encode(errors="replace")))


def read_sample(name: str, content: bytes) -> str:
    """Enough of a file's first words to tell its language, without reading it all."""
    with _naming(name):
        return reader_for(name, content).sample(content)[:_SAMPLE]


def read_rows(name: str, content: bytes) -> list[Row]:
    """The cells of a workbook or of separated text, as they stand. Other files have none."""
    with _naming(name):
        return list(rows_of(name, content))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into an InputError that begins with its name."""
    try:
        yield
    except UnreadableError as error:
        error.name = name
        raise
    except ImportError:
        raise
    except Exception as error:  # each parser has errors of its own, and few are documented
        cause = "not_text" if isinstance(error, InputError) else "corrupt"
        raise UnreadableError(cause, name, detail=error) from error
