from contextlib import AsyncExitStack

import httpx
import pytest
from calls import TOKEN, bearer
from talk import ask, say

from askwright.server import ServerSettings, create_app

PRIVATE = """
declare: [{name: secret, value: swordfish, audience: operator}]
watch: [{watch_id: alarm, phrases: [fire]}]
documents:
  - {name: yours.md, content: "# Hello {{ name }}"}
  - {name: note.md, content: "{{ name }} {{ secret }}", audience: operator}
"""


@pytest.fixture
def scripts(script_file, tmp_path):
    """A folder with the script `demo`, which asks for a name, a town and a wish."""
    (tmp_path / "scripts").mkdir()
    opening = say("Kept in ${interview.storage}", "where") + say("It is ${secret}", "aside")
    script_file(
        opening + ask("name") + ask("town") + ask("wish"), PRIVATE, name="scripts/demo.yaml"
    )
    return tmp_path / "scripts"


@pytest.fixture
async def open_api(scripts, tmp_path):
    """Gives the operator's client of a new application. All of a test's share one database."""
    async with AsyncExitStack() as stack:

        async def open_api(**settings):
            usual = {"db": tmp_path / "interviews.db", "scripts": scripts, "token": TOKEN}
            app = create_app(ServerSettings(**usual | settings))
            await stack.enter_async_context(app.router.lifespan_context(app))
            client = httpx.AsyncClient(
                transport=httpx.ASGITransport(app),
                base_url="http://localhost/api/v1",
                headers=bearer(TOKEN),
            )
            client.app = app
            return await stack.enter_async_context(client)

        yield open_api


@pytest.fixture
async def api(open_api):
    return await open_api()
