"""Counts LLM calls and prompt tokens: python benchmarks/speed/prompts.py

Tokens are GPT-2's, which spends more of them on a text than today's tokenizers do, and on Chinese
about three times as many. The schema is counted apart, since most servers take it as a grammar.
"""

import asyncio
import json
import random
import tempfile
from statistics import median

import interview
import slow_model
import visitor
from tokenizers import Tokenizer

import askwright

TOKENIZER = Tokenizer.from_pretrained("openai-community/gpt2").compile()


class Recorder(askwright.Model):
    name = "recorder"

    def __init__(self):
        self.prompts = []

    async def complete(self, prompt):
        self.prompts.append(prompt)
        return askwright.Completion(slow_model.reading(prompt.text))


async def hold(script, reply_to, language="en", times=1):
    """The number of turns, and the prompts that they sent."""
    model, turns = Recorder(), 0
    async with askwright.Engine(":memory:", model) as engine:
        for _ in range(times):
            view = await engine.start(script, lang=language)
            while view.status == "waiting":
                view, turns = await engine.reply(view.id, reply_to(view)), turns + 1
    return turns, model.prompts


def tokens(texts):
    counts = [len(TOKENIZER.encode(text).ids) for text in texts]
    return f"{median(counts):.0f}" if counts else ""


def report(name, turns, prompts):
    text = tokens(f"{each.instructions}\n{each.text}" for each in prompts)
    prefix = tokens(each.instructions for each in prompts)
    schema = tokens(json.dumps(each.schema, separators=(",", ":")) for each in prompts)
    prefixes = len({each.instructions for each in prompts}) or ""
    print(f"| {name} | {turns} | {len(prompts)} | {text} | {prefix} | {prefixes} | {schema} |")


async def main():
    print("| replies | turns | calls | median tokens | of them the prefix | prefixes | schema |")
    print("| --- " * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        order = askwright.load_script(interview.write_script(folder, 1000))
    report("exact", *await hold(order, lambda view: interview.reply_to(view.revision)))
    turns, prompts = await hold(order, lambda view: f"I need {view.revision % 90 + 2} of those")
    report("free text", turns, prompts)
    report("its turns 11 to 20", 10, prompts[10:20])
    report("its last ten", 10, prompts[-10:])
    visit, chance = askwright.load_script(visitor.SCRIPT), random.Random(0)

    def reply_to(view):
        return visitor.reply_to(view.action, view.language, chance)

    for language in ("en", "zh"):
        report(f"`visit.yaml`, {language}", *await hold(visit, reply_to, language, times=10))


if __name__ == "__main__":
    asyncio.run(main())
