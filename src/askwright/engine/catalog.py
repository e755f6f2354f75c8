"""Finds scripts: a file by its path, or an installed workflow by its name."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from askwright.actions.registry import SettingsModels
from askwright.errors import InputError, ScriptError, did_you_mean
from askwright.script.loader import Loader
from askwright.script.model import Script
from askwright.script.yamlfile import Map, YamlReader


class Workflows(Mapping[str, Path]):
    """The script of each installed workflow. A package is imported only if its name is used."""

    def __getitem__(self, name: str) -> Path:
        entry = _entries()[name]
        try:
            return Path(entry.load())
        except Exception as error:
            raise InputError(f'the package behind "{name}" is broken: {error}') from error

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(_entries()))

    def __len__(self) -> int:
        return len(_entries())


def load_script(script: str | os.PathLike[str]) -> Script:
    """Load a script from a path or by a workflow's name. ScriptError lists every mistake."""
    return new_loader().load(*find_script(script))


def new_loader() -> Loader:
    return Loader(SettingsModels(), Workflows())


def find_script(script: str | os.PathLike[str]) -> tuple[Path, str]:
    """A script's file, and the name or path that finds it again from any folder."""
    name, workflows = os.fspath(script), Workflows()
    if os.path.isfile(name):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return Path(name), str(Path(name).absolute())
    if name not in workflows:
        known = f"Give the path of a YAML file, or one of: {', '.join(workflows)}."
        raise InputError(f'there is no script "{name}". {did_you_mean(name, workflows, known)}')
    return workflows[name], name


def scripts_in(folder: Path) -> Iterator[Path]:
    """The interviews in a folder and one level down, where `askwright new` puts them."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    for pattern in ("*.yaml", "*.yml", "[!.]*/*.yaml", "[!.]*/*.yml"):
        yield from filter(_is_interview, sorted(folder.glob(pattern)))


def _is_interview(path: Path) -> bool:
    """Tests, techniques and lists of signs lie beside scripts. A broken file may be any of them."""
    try:
        written = YamlReader().read(path)
    except ScriptError:
        return not path.stem.endswith(".test")
    return isinstance(written, Map) and "session" in written


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="askwright.workflows")}
