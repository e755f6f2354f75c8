"""The real command, in processes of its own."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from calls import answer, bearer, refusal, reply, upload

from askwright.workflows import testdesign

REQUIREMENTS = Path(testdesign.__file__).parent / "example" / "room-booking.md"


def test_an_interview_alternates_between_two_servers_on_postgresql(serve, postgres):
    db = postgres.new_database()
    servers = [serve("--db", db), serve("--db", db, "--workers", 2)]  # both find it empty
    with servers[0].wait().client() as one, servers[1].wait().client() as other:
        other.headers = one.headers
        view = answer(one.post("/sessions", json={"script": "test-design", "lang": "en"}))
        with one.stream("GET", f"/sessions/{view['id']}/events") as events:
            view = answer(upload(other, view, {"spec.md": REQUIREMENTS.read_bytes()}))
            assert 'data: {"revision": 2, "status": "waiting"}' in events.iter_lines()
        for turn, text in enumerate(["go on with the risks", "yes", "yes", "yes", "yes"]):
            here, there = (other, one) if turn % 2 else (one, other)
            before, view = view, answer(reply(here, view, text, idempotency_key=f"k{turn}"))
            assert answer(reply(there, before, text, idempotency_key=f"k{turn}")) == view
            refusal(reply(there, before, "too late"), 409)
        assert view["status"] == "completed"
        path = f"/sessions/{view['id']}/documents/cases.json"
        assert answer(one.get(path)) == answer(other.get(path))
    for server in servers:
        server.stop()
        assert len(server.log.read_text().splitlines()) == 1  # so no token, word or password


def test_the_printed_link_works_until_the_operator_signs_out(serve):
    first = serve().wait()
    assert first.link.startswith("http://127.0.0.1:")
    with serve().wait().client() as api:
        answer(api.get("/me", headers=bearer(first.token)))
        latest = serve("--sign-out").wait()
        refusal(api.get("/me", headers=bearer(first.token)), 401)
        answer(api.get("/me", headers=bearer(latest.token)))


def test_a_port_that_is_taken_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--port", taken.getsockname()[1])
    assert run.returncode == 2
    assert "Choose another --port" in run.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--scripts", "nowhere"], "not a folder"), (["--keep-days", "0"], "must be over 0")],
)
def test_a_bad_setting_stops_the_start(cli, options, cause):
    run = cli("serve", *options)
    assert (run.returncode, cause in run.stderr) == (2, True)


def test_schemathesis_finds_no_server_error(serve, scripts, tmp_path):
    server = serve("--scripts", scripts, "--rate-limit", 100_000).wait()
    with server.client() as api:
        view = answer(api.post("/sessions", json={"script": "cbt-intake", "example": True}))
    # Left to itself it would seldom hit on a session, and would wait out each stream.
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [parameters]
        "query.seconds" = 0
        [[operations]]
        include-path-regex = "/sessions/.id./"
        parameters = {{ "path.id" = "{view["id"]}" }}
        """
    )
    checks = "not_a_server_error,content_type_conformance,response_schema_conformance,ignored_auth"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--header", f"Authorization: Bearer {server.token}", "--checks", checks]
    command += ["--max-examples", "10", "--seed", "1", "--phases", "examples,coverage,fuzzing"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
