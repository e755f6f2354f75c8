"""`askwright new`: a small working script, its test, and the schema that editors use."""

import json
from pathlib import Path

from askwright.authoring.schema import script_schema
from askwright.errors import InputError
from askwright.language import LANGUAGES

_STARTERS = Path(__file__).parent / "starters"


def write_starter(folder: Path, language: str) -> list[Path]:
    """Write the files, the script first. Nothing that is there already is replaced."""
    if language not in LANGUAGES:
        raise InputError(f'unknown language "{language}": use {" or ".join(LANGUAGES)}')
    folder = folder.with_suffix("") if folder.suffix in (".yaml", ".yml") else folder
    name = folder.resolve().name
    values = {"NAME": name, "SCRIPT": f"{name}.yaml"}
    files = {folder / "askwright.schema.json": script_schema() + "\n"}
    for kind in ("test.yaml", "yaml"):
        text = (_STARTERS / f"{language}.{kind}").read_text(encoding="utf-8")
        for key, value in values.items():
            text = text.replace(f"__{key}__", json.dumps(value, ensure_ascii=False))
        files[folder / f"{name}.{kind}"] = text
    if taken := next((path for path in reversed(files) if path.exists()), None):
        raise InputError(f"{taken} is there already: choose another name")
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
    return list(reversed(files))
