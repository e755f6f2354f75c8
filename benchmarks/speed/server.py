"""Loads `askwright serve` with free-text turns: python benchmarks/speed/server.py [--minutes 10]

Turns are sent on a fixed schedule, whatever the server does, and timed from when they were due. A
session that ends is replaced by a new one. All three processes share the machine, on loopback.
"""

import argparse
import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import psutil
import visitor

MODEL_SECONDS = 1
HERE = Path(__file__).parent


class Crowd:
    """Respondents, each with a link of their own, who take turns to reply."""

    def __init__(self, web, token):
        self._web, self._token, self._chance = web, token, random.Random(0)
        self._idle, self._any_idle = [], asyncio.Semaphore(0)
        self.delays, self.errors = [], Counter()

    async def join(self):
        terms = {"script": "visit", "lang": self._chance.choice(["en", "zh"])}
        token = (await self._post("invitations", self._token, terms))["token"]
        self._rest(token, await self._post("sessions", token, {}))

    async def take_turn(self, due):
        await self._any_idle.acquire()
        token, view = self._idle.pop(self._chance.randrange(len(self._idle)))
        reply = {
            "text": visitor.reply_to(view["action"], view["language"], self._chance),
            "expected_revision": view["revision"],
            "idempotency_key": uuid.uuid4().hex,
        }
        try:
            view = await self._post(f"sessions/{view['id']}/replies", token, reply)
            self.delays.append((time.monotonic() - due - MODEL_SECONDS) * 1000)
            if self.delays[-1] < 0:
                self.errors["the model was not waited for"] += 1
            if view["status"] == "waiting":
                return self._rest(token, view)
            await self.join()
        except (aiohttp.ClientError, TimeoutError) as error:
            self.errors[repr(error)[:80]] += 1

    def _rest(self, token, view):
        self._idle.append((token, view))
        self._any_idle.release()

    async def _post(self, path, token, body):
        headers = {"authorization": f"Bearer {token}"}
        async with self._web.post(path, json=body, headers=headers) as response:
            response.raise_for_status()
            return await response.json()


async def load(link, server, options):
    url, _, token = link.partition("/#token=")
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=4)
    async with aiohttp.ClientSession(f"{url}/api/v1/", connector=connector) as web:
        crowd = Crowd(web, token)
        for _ in range(options.sessions):
            await crowd.join()
        await send(crowd, options.rate / 10, 5)  # the encoder loads
        await send(crowd, options.rate, 20)  # the sessions spread over the script
        crowd.delays.clear()
        print("| minute | turns | median ms over the model | p95 | CPU ms a turn | MB |")
        print("| --- | --- | --- | --- | --- | --- |")
        sending = asyncio.create_task(send(crowd, options.rate, options.minutes * 60))
        minute = 0
        while not sending.done():
            first, (cpu, _) = len(crowd.delays), cost(server)
            await asyncio.wait([sending], timeout=60 if minute + 1 < options.minutes else None)
            delays, (cpu_now, memory), minute = crowd.delays[first:], cost(server), minute + 1
            each = (cpu_now - cpu) * 1000 / len(delays)
            print(f"| {minute} | {summary(delays)} | {each:.1f} | {memory:.0f} |")
        print(f"| all | {summary(crowd.delays)} | | |\n\nErrors: {dict(crowd.errors) or 'none'}")


async def send(crowd, rate, seconds):
    started = time.monotonic()
    async with asyncio.TaskGroup() as turns:
        for number in range(int(rate * seconds)):
            due = started + number / rate
            await asyncio.sleep(due - time.monotonic())
            turns.create_task(crowd.take_turn(due))


def summary(delays):
    p95 = statistics.quantiles(delays, n=20)[-1]
    return f"{len(delays):,} | {statistics.median(delays):.0f} | {p95:.0f}"


def cost(server):
    """The CPU seconds and the resident megabytes of the server and its workers."""
    processes = [psutil.Process(server.pid), *psutil.Process(server.pid).children(recursive=True)]
    seconds = sum(sum(each.cpu_times()[:2]) for each in processes)
    return seconds, sum(each.memory_info().rss for each in processes) / 1e6


@contextmanager
def running(*arguments):
    """A Python process, and the first line that it prints."""
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--sessions", type=int, default=500)
    parser.add_argument("--rate", type=float, default=50, help="turns a second")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        running(HERE / "slow_model.py", MODEL_SECONDS) as (_, port),
        running(
            *("-m", "askwright", "serve", "--port", 0, "--workers", options.workers),
            *("--scripts", HERE, "--db", Path(folder, "load.db")),
            *("--model", "local:slow", "--base-url", f"http://127.0.0.1:{port}/v1"),
        ) as (server, link),
    ):
        asyncio.run(load(link, server, options))


if __name__ == "__main__":
    main()
