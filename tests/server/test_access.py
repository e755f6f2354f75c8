import asyncio
import re

import pytest
from calls import answer, bearer, invited, refusal, reply, start, upload

from askwright import StorageError, limits
from askwright.server import uploads

SITE = "http://localhost"


async def routes(api, id):
    paths = answer(await api.get("/openapi.json"))["paths"]
    found = [(method, path) for path in paths for method in paths[path] if path != "/health"]
    return [(m, SITE + re.sub(r"\{\w+\}", id, p.replace("{name}", "yours.md"))) for m, p in found]


async def test_every_route_but_the_page_and_health_needs_a_token(api):
    closed = await routes(api, (await start(api))["id"])
    closed += [("get", f"{SITE}{path}") for path in ("/openapi.json", "/api/v1/openapi.json")]
    del api.headers["authorization"]
    for method, url in closed:
        for headers in ({}, bearer("not-the-token")):
            refusal(await api.request(method, url, headers=headers), 401)
    for path in ("/", "/page/main.js", "/page/words.json", "/health"):
        assert (await api.get(SITE + path)).status_code == 200


async def test_a_respondent_can_do_nothing_with_another_session(api):
    closed, headers = await routes(api, (await start(api))["id"]), await invited(api)
    for method, url in closed:
        if not url.endswith("/me"):
            body = {"script": "socratic", "text": "x", "expected_revision": 1}
            body = {"script": "socratic"} if url.endswith("/sessions") else body
            response = await api.request(method, url, headers=headers, json=body)
            assert response.status_code in (403, 404), url


async def test_a_respondent_sees_nothing_of_the_operators(api, tmp_path):
    api.headers = await invited(api, label="marlin")
    seen = [await api.post("/sessions", json={})]
    path = f"/sessions/{answer(seen[0])['id']}"
    seen += [await reply(api, answer(seen[0]), "fire")]
    parts = "", "/transcript", "/documents", "/documents.zip", "/previews/yours.md"
    seen += [await api.get(path + part) for part in parts] + [await api.get("/me")]
    assert all(response.is_success for response in seen)
    assert "Kept in this website's database" in seen[0].text
    for private in ("swordfish", "secret", "note.md", "alarm", "marlin", str(tmp_path)):
        assert not [each.url for each in seen if private in each.text]
    refusal(await api.get(f"{path}/documents/note.md"), 404)
    refusal(await api.get(f"{path}/previews/note.md"), 404)
    refusal(await api.get(f"{path}/trace"), 403)
    refusal(await api.delete(path), 403)


async def test_an_invitation_starts_one_session_until_it_is_revoked(api):
    headers = await invited(api, lang="zh", label="Sam", variables={"name": "Sam"})
    opened = await asyncio.gather(*(api.post("/sessions", json={}, headers=headers) for _ in "abc"))
    (session,) = answer(await api.get("/sessions"))
    assert {answer(each)["id"] for each in opened} == {session["id"]}
    assert (session["label"], session["language"]) == ("Sam", "zh")
    assert answer(opened[0])["variables"] == {"name": "Sam"}
    (invitation,) = answer(await api.get("/invitations"))
    await api.delete(f"/invitations/{invitation['id']}")
    refusal(await api.get(f"/sessions/{session['id']}", headers=headers), 401)


async def test_a_token_is_stored_only_as_its_hash(api, tmp_path):
    token = (await invited(api))["authorization"].split()[1]
    assert not any(token.encode() in path.read_bytes() for path in tmp_path.glob("interviews.db*"))


async def test_only_the_servers_own_names_and_pages_are_served(open_api):
    api = await open_api(urls=["https://ask.example.org"])
    for host in ("other.example", "localhost.example", "other.example@localhost", "[", ""):
        refusal(await api.get("/sessions", headers={"host": host}), 400)
    for origin in ("https://other.example", "http://localhost:81", "null"):
        refusal(await api.get("/sessions", headers={"origin": origin}), 403)
    for host in ("ask.example.org", "127.0.0.1:8000", "[::1]:8000"):
        answer(await api.get("/sessions", headers={"host": host, "origin": f"https://{host}"}))
    policy = (await api.get(SITE)).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


async def test_no_request_can_name_a_path_or_a_model(api, scripts):
    refusal(await api.post("/sessions", json={"script": str(scripts / "demo.yaml")}), 404)
    for key in ("files", "model", "base_url"):
        assert key in refusal(await api.post("/sessions", json={"script": "demo", key: "x"}), 422)
    view = await start(api)
    for name in ("../notes.md", "/notes.md", "skill/../../notes.md"):
        refusal(await upload(api, view, {name: b"x"}), 422)
    answer(await reply(api, view, f"/file {scripts / 'demo.yaml'}"))
    assert not answer(await api.get(f"/sessions/{view['id']}/transcript"))[1]["files"]
    refusal(await api.get(f"{SITE}/page/..%2Fapp.py"), 404)


async def test_what_is_too_large_is_refused_and_changes_nothing(api, monkeypatch):
    async def endless():
        while True:
            yield b" " * 100_000

    view = await start(api)
    path = f"/sessions/{view['id']}"
    assert "200,000" in refusal(await reply(api, view, "x" * 200_001), 413)
    assert "3 MB" in refusal(await api.post(f"{path}/replies", content=endless()), 413)
    for size in (limits.FILE_BYTES + 1, 2 * limits.FILE_BYTES):
        assert "25 MB" in refusal(await upload(api, view, {"big.txt": bytes(size)}), 413)
    assert answer(await api.get(path))["revision"] == 1
    monkeypatch.setattr(uploads, "SESSION_BYTES", 15)
    view = answer(await upload(api, view, {"a.txt": b"a" * 10}))
    assert "session's files" in refusal(await upload(api, view, {"b.txt": b"b" * 10}), 413)


async def test_a_caller_who_is_too_quick_waits_and_the_others_do_not(open_api):
    api = await open_api(rate_limit=3)
    for headers in (await invited(api), bearer("not-the-token")):
        *_, last = [await api.get("/me", headers=headers) for _ in range(4)]
        assert "3 requests a minute" in refusal(last, 429)
        assert 1 <= int(last.headers["retry-after"]) <= 20
    answer(await api.get("/me"))
    answer(await api.get("/me", headers=await invited(api)))


@pytest.mark.parametrize(("fault", "status"), [(StorageError, 503), (KeyError, 500)])
async def test_a_fault_tells_a_respondent_nothing(api, monkeypatch, caplog, fault, status):
    async def fail(id, text, *more, **options):
        raise fault("/srv/private.db" if fault is StorageError else text)

    headers, words = await invited(api), "my own words"
    view = answer(await api.post("/sessions", json={}, headers=headers))
    monkeypatch.setattr(api.app.state.service.engine, "reply", fail)
    assert refusal(await reply(api, view, words, headers), status).startswith("the server cannot")
    assert caplog.records
    assert words not in caplog.text
