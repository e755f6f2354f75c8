"""`skill check` and `skill undo`: the parts of skill-tuning that need no conversation."""

import json
import sys
from pathlib import Path

from askwright import limits
from askwright.documents.escaping import printable
from askwright.errors import InputError
from askwright.language import LANGUAGES
from askwright.textfile import decode, read_bytes
from askwright.workflows.skilltuning.checkup import Checkup, as_json, as_sarif, check_paths
from askwright.workflows.skilltuning.taxonomy import load_taxonomy
from askwright.workflows.skilltuning.wording import Wording


def check(paths: list[Path], form: str, extensions: list[Path], language: str) -> int:
    """Print the findings. The status is 2 if a skill is unreadable, and 1 for a grave finding."""
    if language not in LANGUAGES:
        raise InputError(f'unknown language "{language}": use {" or ".join(LANGUAGES)}')
    texts = {str(path): decode(read_bytes(path, limits.SCRIPT_BYTES)) for path in extensions}
    words = Wording(language, load_taxonomy(texts))
    checkups, errors = check_paths(paths, words)
    for checkup in checkups:
        for path, cause in checkup.unread.items():
            _note(words(f"unread_{cause}", path=checkup.folder / path))
    for error in errors:
        _note(f"askwright: {error}")
    if form == "text":
        _show(checkups, words)
    elif checkups:
        content = (as_sarif if form == "sarif" else as_json)(checkups, errors, words)
        print(json.dumps(content, ensure_ascii=False, indent=2))
    return 2 if errors else int(any(checkup.is_grave for checkup in checkups))


def undo(path: Path) -> None:
    """Take back the last fixes that were applied to a skill."""
    from askwright.workflows.skilltuning.fixes.applying import undo_last

    for name, content in undo_last(path.parent if path.is_file() else path).items():
        print(printable(f"{'Removed' if content is None else 'Restored'} {name}"))


def _show(checkups: list[Checkup], words: Wording) -> None:
    for checkup in checkups:
        print(printable(f"{checkup.folder}: {words('tokens', **checkup.tokens.model_dump())}"))
        for each in checkup.findings:
            head = f"{checkup.folder / each.file}:{each.line}: {each.severity} {each.id}"
            print(printable(f"{head} {each.message} [{each.strategy}]\n    {each.evidence}"))
        print()
    if checkups:
        count = sum(len(checkup.findings) for checkup in checkups)
        print(words("checked", skills=len(checkups), findings=count))


def _note(text: str) -> None:
    print(printable(text), file=sys.stderr)
