"""Why a file cannot be read, in any language."""

from askwright.errors import InputError
from askwright.language import table


class UnreadableError(InputError):
    """`cause` is a key of `unreadable.toml`. The reader's caller gives it the file's `name`."""

    def __init__(self, cause: str, name: str = "", **details: object) -> None:
        super().__init__(cause)
        self._cause, self._details = cause, details
        self.name = name

    def __str__(self) -> str:
        return self.in_language("en")

    def in_language(self, language: str) -> str:
        words: dict[str, str] = table(language, "unreadable")
        cause = words[self._cause].format(**self._details)
        return words["named"].format(name=self.name, cause=cause) if self.name else cause
