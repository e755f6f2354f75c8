"""The options that all commands share."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from askwright.engine.engine import Engine

COMMON_OPTIONS = "--db", "--model", "--base-url", "--timeout"

T = TypeVar("T")


class Wait(Protocol):
    """Runs one of the engine's coroutines to its end."""

    def __call__(self, work: Coroutine[Any, Any, T], /) -> T: ...


@dataclass(frozen=True)
class CommonOptions:
    """Where sessions are kept, and which LLM reads them."""

    db: str | None
    model: str | None
    base_url: str | None
    timeout: float | None

    @contextmanager
    def engine(
        self, *, with_model: bool = False, **options: Any
    ) -> Iterator[tuple["Engine", Wait]]:
        """An open engine. No event loop runs between its calls, so Ctrl-C works as usual."""
        import asyncio

        from askwright.engine.engine import Engine

        model, base_url = (self.model, self.base_url) if with_model else (None, None)
        engine = Engine(self.db, model, base_url=base_url, timeout=self.timeout, **options)
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(engine.__aenter__())
            try:
                yield engine, runner.run
            finally:
                runner.run(engine.__aexit__())
