import asyncio
import threading

from askwright.reading.lane import in_lane


async def test_a_slow_reading_is_overtaken():
    overtaken = threading.Event()
    assert await asyncio.gather(in_lane(overtaken.wait, 30), in_lane(overtaken.set)) == [True, None]
