"""How the actions of skill-tuning take replies."""

from askwright.reading.commands import Reading, Said
from askwright.reading.reply import Reply


async def as_written(reply: Reply) -> Reading:
    """A complaint is full of "skip", "stop" and "why", and none of it is about the interview."""
    return Reading(reader="built-in", commands=[Said(quote=reply.text.strip())])
