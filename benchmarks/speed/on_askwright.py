"""The interview on Askwright, through its Python API."""

import asyncio

from interview import Stopwatch, reply_to, write_script

import askwright


def conduct(db, count):
    async def talk(script):
        turns = Stopwatch()
        async with askwright.Engine(db, encoder=False) as engine:
            view = await engine.start(script)
            for number in range(count):
                with turns:
                    view = await engine.reply(view.id, reply_to(number))
        return turns, view.variables

    return asyncio.run(talk(askwright.load_script(write_script(db.parent, count))))
