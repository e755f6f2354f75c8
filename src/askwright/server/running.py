"""Runs the application on uvicorn, in one process or in several."""

import asyncio
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from fastapi import FastAPI
from uvicorn import Config, Server
from uvicorn.supervisors import Multiprocess

from askwright.errors import InputError
from askwright.server.app import create_app
from askwright.server.settings import ServerSettings

# Python's default of the cores and four would let a few long analyses keep all replies waiting.
_THREADS = 64
_SECONDS_TO_FINISH = 30


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP
        )[0]
        bound = socket.create_server(address[:2], family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        way_out = "Choose another --port or --host"
        raise InputError(f"cannot listen on {host}, port {port}: {cause}. {way_out}") from None
    # asyncio turns off Nagle's delay only on sockets that say they are TCP.
    return socket.socket(family, kind, protocol, bound.detach())


def run(settings: ServerSettings, listener: socket.socket, workers: int) -> None:
    """Serve until SIGINT or SIGTERM, then let the turns under way finish."""
    config = Config(
        partial(_worker, settings),
        factory=True,
        workers=workers,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        http="h11",  # unlike httptools, it limits the size of a request's head
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        timeout_worker_healthcheck=60,
    )
    with suppress(KeyboardInterrupt):
        if workers == 1:
            Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def _worker(settings: ServerSettings) -> FastAPI:
    """uvicorn calls this on its event loop, after it has taken the signals."""
    app = create_app(settings)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))

    def stop(shut_down: Any, number: int, frame: FrameType | None) -> None:
        app.state.service.news.end()
        shut_down(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(stop, signal.getsignal(number)))
    return app
