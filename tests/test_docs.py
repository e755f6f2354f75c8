"""The examples in the docs are run, in order, as a reader would run them.

A block with a title is saved, or applied if it is a diff. Python is run. In a console block each
`$` line is run with the `>` lines as its replies, and all other lines must be in its output.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from talk import ask, said, talk

import askwright

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
RUNNABLE = ["tutorial", "scripts", "testing", "python-api", "actions"]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def apply_diff(path, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text("utf-8")
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new), encoding="utf-8")


def run_console(block, cli, folder):
    for session in re.split(r"(?m)^\$ ", block)[1:]:
        command, *lines = session.splitlines()
        program, *arguments = shlex.split(command)
        if program == "cat":
            output = (folder / arguments[0]).read_text("utf-8")
        else:
            run = cli(*arguments, replies=[line[2:] for line in lines if line.startswith("> ")])
            output = run.stdout + run.stderr
        for line in (line for line in lines if not line.startswith("> ")):
            assert line in output, f"{command}\n{output}"


@pytest.mark.parametrize("page", RUNNABLE)
def test_the_examples_of_a_page_work(page, cli, tmp_path):
    blocks = BLOCK.findall((ROOT / "docs" / f"{page}.md").read_text("utf-8"))
    assert any(kind in ("console", "python") for kind, _, _ in blocks)
    for kind, title, text in blocks:
        if kind == "diff":
            apply_diff(tmp_path / title, text)
        elif title:
            (tmp_path / title).write_text(text, encoding="utf-8")
        elif kind == "console":
            run_console(text, cli, tmp_path)
        elif kind == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)


async def test_the_crisis_watch_works_in_another_script(engine, script_file):
    ((_, _, watch),) = BLOCK.findall((ROOT / "docs/cbt-intake.md").read_text("utf-8"))
    path = script_file(ask("week"))
    path.write_text(path.read_text() + watch)
    view = await talk(engine, askwright.load_script(path), "I want to die")
    assert view.flags == ["crisis"]
    assert "988" in said(view)
    assert said(await engine.reply(view.id, "yes")) == "Your week?"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
