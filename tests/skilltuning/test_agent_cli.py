import asyncio
import json
import os
import sys
from pathlib import Path

import pytest

from askwright.errors import ModelFailedError, ModelSetupError
from askwright.llm import Prompt
from askwright.llm.choosing import model_for

PROMPT = Prompt("read", "Read this.", "$(touch pwned); 你好", {"type": "object"})
RECORDS = """
seen = {"arguments": sys.argv[1:], "input": sys.stdin.buffer.read().decode(), "files": os.listdir()}
seen["attaches"] = "CLAUDE_CODE_DISABLE_ATTACHMENTS" not in os.environ
log.write_text(json.dumps(seen))
"""
HANGS = """
helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
log.with_suffix(".new").write_text(json.dumps([os.getpid(), helper.pid]))
log.with_suffix(".new").replace(log)
helper.wait()
"""


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a program on a PATH that holds nothing else, and gives the file that it logs to."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, code):
        log = tmp_path / "log.json"
        head = f"#!{sys.executable}\nimport json, os, pathlib, subprocess, sys\n"
        (tmp_path / name).write_text(f"{head}log = pathlib.Path({str(log)!r})\n{code}")
        (tmp_path / name).chmod(0o755)
        return log

    return install


def is_running(pid):
    """A killed process that nobody has reaped yet does not count."""
    try:
        os.kill(pid, 0)
        return " Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


async def test_claude_gets_the_prompt_on_standard_input_and_no_tools(stand_in):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 2, "output_tokens": 3}
    log = stand_in("claude", f"{RECORDS}print({json.dumps({'result': '{}', 'usage': usage})!r})")
    model = model_for("cli:claude", None)
    completion, seen = await model.complete(PROMPT), json.loads(log.read_text())
    assert (completion.text, completion.input_tokens, model.timeout) == ("{}", 7, 300)
    assert PROMPT.text in seen["input"]
    assert not seen["attaches"]
    assert (seen["arguments"][-3:], seen["files"]) == (["--strict-mcp-config", "--tools", ""], [])


async def test_gemini_gets_a_policy_that_denies_every_tool(stand_in):
    log = stand_in("gemini", RECORDS + """print('A notice.\\n{"response": "{}"}')""")
    completion = await model_for("cli:gemini:flash", None).complete(PROMPT)
    seen = json.loads(log.read_text())
    assert (completion.text, seen["arguments"][0]) == ("{}", "--model=flash")
    assert seen["arguments"][-2:] == ["--admin-policy", *seen["files"]]


async def test_an_at_sign_attaches_no_file_in_gemini_and_comes_back_as_it_went(stand_in):
    answer = json.dumps({"response": json.dumps({"quote": "\\@notes.md"})})
    log = stand_in("gemini", f"{RECORDS}print({answer!r})")
    completion = await model_for("cli:gemini", None).complete(Prompt("read", "", "@notes.md", {}))
    assert "\n\\@notes.md\n" in json.loads(log.read_text())["input"]
    assert json.loads(completion.text) == {"quote": "@notes.md"}


@pytest.mark.parametrize(
    "code", ["sys.exit('Please log in')", """print('{"error": {"message": "Please log in"}}')"""]
)
async def test_a_failure_gives_the_programs_own_words(code, stand_in):
    stand_in("gemini", code)
    with pytest.raises(ModelFailedError, match="Please log in"):
        await model_for("cli:gemini", None).complete(PROMPT)


async def test_giving_up_ends_the_child_and_what_it_started(stand_in):
    log = stand_in("claude", HANGS)
    call = asyncio.create_task(model_for("cli:claude", None).complete(PROMPT))
    async with asyncio.timeout(30):
        while not log.exists():
            await asyncio.sleep(0.02)
        call.cancel()
        await asyncio.wait([call])
        while any(map(is_running, json.loads(log.read_text()))):
            await asyncio.sleep(0.02)


@pytest.mark.parametrize(
    ("spec", "cause"), [("cli:claude", "not on the PATH"), ("cli:gemni", 'mean "cli:gemini"')]
)
def test_a_missing_or_unknown_program_is_a_setup_error(spec, cause, stand_in):
    with pytest.raises(ModelSetupError, match=cause):
        model_for(spec, None)
