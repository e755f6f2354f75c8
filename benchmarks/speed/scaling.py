"""Gives each kind of long work ten times its usual input: python benchmarks/speed/scaling.py

Each measurement has a new process, warmed up on other input. Time is CPU time. Memory is the peak
of what Python allocates, from a run of its own, since tracing slows it.
"""

import asyncio
import itertools
import multiprocessing
import random
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import askwright

TEST_DESIGN, SKILL_TUNING = map(askwright.load_script, ("test-design", "skill-tuning"))
FEATURE = """
## Ordering a {thing}

1. The clerk opens the {thing} form.
2. The clerk enters the {thing} and submits it.
3. The system saves the {thing} and sends it to the billing service.

| Field | Type | Required | Rule |
| --- | --- | --- | --- |
| {thing} name | text | yes | 3 to {high} characters |
| {thing} count | integer | yes | 1 to {high} |

If the {thing} count is more than {low}, the {thing} needs approval; otherwise it is confirmed.
Only a manager can delete a {thing}. After several failures, the {thing} is blocked.
"""
GUIDE = """
## Checking the {thing}

1. Read every {thing} file, and pass the full history to the next agent.
2. Write what you find to `{thing}-state.json`, then retry until it works.
3. Keep the {thing} report under {high} lines, with at most {low} examples.
"""
SKILL = "---\nname: checker\ndescription: Use when a folder needs checking.\n---\n\n# Checker\n\n"


def sections(template, count, seed):
    """Each is about a thing with a name of its own."""
    chance = random.Random(seed)
    syllables = [a + b for a, b in itertools.product("bdfgklmnprstvz", "aeiou")]
    for _ in range(count):
        thing, low = "".join(chance.sample(syllables, 3)), chance.randrange(5, 50)
        yield template.format(thing=thing, low=low, high=low + chance.randrange(5, 50))


def specification(features, seed):
    return [("shop.md", ("# Shop\n" + "".join(sections(FEATURE, features, seed))).encode())]


async def analyse(engine, features, seed, folder):
    view = await engine.start(TEST_DESIGN, {"system": "Shop"}, specification(features, seed))
    return f"{len(view.cards):,} questions"


async def design(engine, features, seed, folder):
    view = await engine.start(TEST_DESIGN, {"unattended": True}, specification(features, seed))
    for document in view.documents:
        await engine.document(view.id, document.name)
    return f"{view.variables['test_plan']['cases']:,} cases"


async def diagnose(engine, guides, seed, folder):
    skill = Path(folder, f"{seed}", "checker")
    (skill / "guides").mkdir(parents=True)
    links = "".join(f"- Follow [guide {n}](guides/{n}.md).\n" for n in range(guides))
    (skill / "SKILL.md").write_text(SKILL + links)
    for number in range(guides):
        (skill / f"guides/{number}.md").write_text("".join(sections(GUIDE, 10, f"{seed} {number}")))
    await engine.start(SKILL_TUNING, {"complaint": "It runs out of context."}, [skill])
    return f"{guides + 1} files"


WORK = {
    "a document to its questions": (analyse, 30),
    "a document to its cases, and every export": (design, 30),
    "a skill to its diagnosis": (diagnose, 10),
}


def measure(work, size, traces):
    """CPU seconds, or peak megabytes, and what the work came to."""

    async def run(folder):
        async with askwright.Engine(Path(folder, "scaling.db")) as engine:
            await work(engine, 3, "warm-up", folder)
            if traces:
                tracemalloc.start()
            started = time.process_time()
            outcome = await work(engine, size, "measured", folder)
            seconds = time.process_time() - started
            return tracemalloc.get_traced_memory()[1] / 1e6 if traces else seconds, outcome

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(run(folder))


def apart(*arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


if __name__ == "__main__":
    print("| work | usual | ten times | ratio of time | ratio of memory |")
    print("| --- " * 5 + "|")
    for name, (work, size) in WORK.items():
        (small, few), (large, many) = (apart(work, n, False) for n in (size, size * 10))
        (light, _), (heavy, _) = (apart(work, n, True) for n in (size, size * 10))
        usual, tenfold = (
            f"{few}: {small:.2f} s, {light:.1f} MB",
            f"{many}: {large:.1f} s, {heavy:.0f} MB",
        )
        print(f"| {name} | {usual} | {tenfold} | {large / small:.1f} | {heavy / light:.1f} |")
