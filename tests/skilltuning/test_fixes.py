import subprocess

import pytest

from askwright.documents.folders import pack
from askwright.errors import InputError
from askwright.workflows.skilltuning import casefile
from askwright.workflows.skilltuning.diagnosis import diagnose
from askwright.workflows.skilltuning.fixes import applying
from askwright.workflows.skilltuning.fixes.applying import Change, apply, undo_last
from askwright.workflows.skilltuning.fixes.mechanical import mechanical_fix
from askwright.workflows.skilltuning.skill import Skill, model

FRONT = "---\nname: demo\ndescription: Makes a demo. Use when the user asks for a demo.\n"
FORGETS = "it forgets its instructions"
LONG_RUN = "".join(f"## Phase {n}\n" + "Shape the material.\n" * 8 for n in range(1, 8))


def fixed(id, text, words, encoding="utf-8", **files):
    contents = {"SKILL.md": text.encode(encoding)} | {
        f"{p}.md": t.encode() for p, t in files.items()
    }
    skill = Skill(contents, "demo")
    finding = next(each for each in diagnose(skill, words) if each.id == id)
    contents = mechanical_fix(finding, skill, words).contents(skill)
    return {path: content.decode(encoding) for path, content in contents.items()}


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def accept_all(engine, view):
    while view.status == "waiting":
        view = await engine.reply(view.id, "yes")
    return view


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (" Read Write", " Read Write Grep"),
        (' "Read, Write"  # few', ' "Read, Write, Grep"  # few'),
        (" [Read]", " [Read, Grep]"),
        ("\n  - Read", "\n  - Read\n  - Grep"),
    ],
)
def test_a_tool_is_declared_in_the_authors_style(before, after, words):
    text = FRONT + "allowed-tools:{}\n---\nUse the Grep tool.\n"
    assert fixed("AGT-005", text.format(before), words)["SKILL.md"] == text.format(after)


def test_only_the_command_in_use_is_approved(words):
    text = f"{FRONT}allowed-tools: Read\n---\nRun `git log` first.\n"
    assert "Read Bash(git:*)\n" in fixed("AGT-005", text, words)["SKILL.md"]


def test_a_long_section_moves_whole_and_keeps_its_links(words):
    examples = "## Examples\n\nSee [more](more.md).\n" + "A long example, in many words.\n" * 700
    text = f"{FRONT}---\n# Demo\n\n{examples}\n## Rules\n\nBe brief.\n"
    files = fixed("CTX-005", text, words, more="More.")
    assert files["references/examples.md"] == examples.replace("(more", "(../more")
    assert "(references/examples.md)" in files["SKILL.md"]
    assert files["SKILL.md"].endswith("## Rules\n\nBe brief.\n")


def test_the_constraints_themselves_are_restated(words):
    text = f"{FRONT}---\n## Constraints\n- Never touch the tests.\n"
    phases = {"phases/1": "# Plan\nThink.\n", "phases/2": "# Build\nWrite the code.\n"}
    assert "- Never touch the tests.\n" in fixed("MEM-001", text, words, **phases)["phases/2.md"]


@pytest.mark.parametrize(
    ("id", "text", "added"),
    [
        ("AGT-001", f"{FRONT}---\n1. Dispatch a subagent.\n2. Go on.\n", ".\n   If this or any"),
        ("MEM-003", f"{FRONT}---\n{LONG_RUN}", "skill-progress.md"),
        ("MEM-004", f"{FRONT}---\n{LONG_RUN}", "original request"),
        ("MEM-005", f"{FRONT}---\n{LONG_RUN}", "Before finishing"),
        ("RUN-002", f"{FRONT}---\n{LONG_RUN}", "report progress"),
        ("SPEC-001", "---\nname: demo\ndescription: Use when: asked\n---\n", '"Use when: asked"'),
        ("SPEC-002", FRONT.replace("demo", "My Demo", 1) + "---\n", "name: demo\n"),
        ("SPEC-004", f"{FRONT}---\nSee [it](more-info.md).\n", "[it](more.md)"),
        ("SPEC-004", f"{FRONT}---\nSee [it](docs/More.md).\n", "[it](more.md)"),
    ],
)
def test_a_mechanical_fix_cures_its_finding(id, text, added, words):
    assert added in fixed(id, text, words, more="More.")["SKILL.md"]


def test_a_file_that_is_in_use_is_not_taken_for_a_missing_one(words):
    text = f"{FRONT}---\nSee [one](part-1.md) and [two](part-2.md).\n"
    skill = Skill({"SKILL.md": text.encode(), "part-1.md": b"One."}, "demo")
    [finding] = diagnose(skill, words)
    assert mechanical_fix(finding, skill, words) is None


@pytest.mark.parametrize(
    "announced", ["- the plan\n- the diff\n", "\n> Review it.\n", "\n```text\nReview\n\nit.\n```\n"]
)
def test_an_addition_does_not_part_a_colon_from_what_it_announces(announced, words):
    task = f"Dispatch a subagent with this:\n{announced}"
    after = fixed("AGT-001", f"{FRONT}---\n{task}\nGo on.\n", words)["SKILL.md"]
    assert f"{task}\nIf this or any other subagent fails" in after
    assert after.endswith("failed.\n\nGo on.\n")


def test_one_fix_briefs_every_subagent_of_its_finding(words):
    steps = "".join(f"## Step {n}\nDispatch a subagent to read part {n}.\n" for n in (1, 2))
    text = f"{FRONT}---\n## Rules\n- Name no customer.\n{steps}"
    assert fixed("MEM-002", text, words)["SKILL.md"].count("- Name no customer.") == 3


async def test_a_turn_reads_only_the_file_that_its_fix_changes(tune, folder, monkeypatch):
    (folder / "guide.md").write_text("Keep it short.\n")
    engine, view = await tune(FORGETS)
    read, read_lines = [], model.read_lines
    monkeypatch.setattr(model, "read_lines", lambda *a: read.append(a[0]) or read_lines(*a))
    await engine.reply(view.id, "yes")
    assert read == ["SKILL.md"]  # with the next fix, to try it out


async def test_another_process_takes_up_the_fixes_where_they_were_left(tune, folder):
    (folder / "guide.md").write_text("Keep it short.\n")
    engine, view = await tune(FORGETS, files=[("notes.zip", pack(folder))])
    while view.status == "waiting":
        casefile._skills.clear()
        view = await engine.reply(view.id, "yes")
    assert [each["id"] for each in view.variables["findings_after"]] == ["CTX-003"]
    assert view.variables["tokens"]["on_demand"] > 0
    assert b"guide.md" not in await engine.document(view.id, "fixes.patch")


def test_a_fix_keeps_the_files_language_encoding_and_line_ends(words):
    text = f"{FRONT}---\n{'写作要求很多，' * 6}\n反复修改，直到审查通过。\n".replace("\n", "\r\n")
    after = fixed("RUN-001", text, words, "gb18030")["SKILL.md"]
    assert after.startswith(f"{text}最多进行 3 轮")
    assert after.endswith("。\r\n")


async def test_accepted_fixes_are_applied_and_one_command_undoes_them(tune, folder, cli):
    before = files_of(folder)
    view = await accept_all(*await tune(FORGETS))
    assert [each["id"] for each in view.variables["findings_after"]] == ["CTX-003"]
    assert files_of(folder).keys() == before.keys()
    assert files_of(folder) != before
    assert cli("skill", "undo", folder).stdout == "Restored SKILL.md\n"
    assert files_of(folder) == before


@pytest.mark.parametrize("reply", ["no", "yes, but not that one", "maybe", "", "/skip", "done"])
async def test_only_a_clear_yes_changes_a_file(reply, tune, folder):
    before = files_of(folder)
    engine, view = await tune(FORGETS)
    await engine.reply(view.id, reply)
    assert files_of(folder) == before


@pytest.mark.parametrize(("reply", "lang"), [("sure, apply it", "en"), ("可以，改吧", "zh")])
async def test_a_yes_may_come_with_the_order_to_apply(reply, lang, tune):
    engine, view = await tune(FORGETS, lang=lang)
    view = await engine.reply(view.id, reply)
    assert view.variables["fixes"][0]["outcome"] == "applied"


@pytest.mark.parametrize(("reply", "lang"), [("not that one", "en"), ("这项先不改", "zh")])
async def test_a_fix_may_be_turned_down_in_words(reply, lang, tune):
    engine, view = await tune(FORGETS, lang=lang)
    view = await engine.reply(view.id, reply)
    assert view.variables["fixes"][0]["outcome"] == "declined"


@pytest.mark.parametrize(("stop", "lang"), [("stop", "en"), ("/stop", "en"), ("结束", "zh")])
@pytest.mark.parametrize(("is_zip", "way"), [(False, "askwright skill undo"), (True, "patch -p1")])
async def test_stopping_at_an_offer_says_how_to_undo_or_apply(
    stop, lang, is_zip, way, tune, folder
):
    files = [("notes.zip", pack(folder))] if is_zip else None
    engine, view = await tune(FORGETS, files=files, lang=lang)
    await engine.reply(view.id, "1")
    view = await engine.reply(view.id, stop)
    assert view.status == "stopped"
    assert way in view.messages[-1].content


async def test_stopping_before_the_diagnosis_says_that_nothing_changed(tune):
    engine, view = await tune("")
    view = await engine.reply(view.id, "stop")
    assert view.messages[-1].content == "We'll stop here. No file was changed."


async def test_asking_to_undo_at_an_offer_is_told_how(tune):
    engine, view = await tune(FORGETS)
    assert "nothing to undo" in (await engine.reply(view.id, "undo")).messages[-1].content
    await engine.reply(view.id, "yes")
    view = await engine.reply(view.id, "can I undo that?")
    assert "askwright skill undo" in view.messages[-1].content
    assert len(view.variables["fixes"]) == 1


async def test_an_offer_says_whether_it_bears_on_the_complaint(tune):
    engine, view = await tune(FORGETS)
    assert "may be a cause of DIM-001" in view.messages[-1].content
    view = await engine.reply(view.id, "no")
    assert "not among the likely causes" in view.messages[-1].content


async def test_a_file_that_was_edited_meanwhile_is_left_alone(tune, folder):
    engine, view = await tune(FORGETS)
    (folder / "SKILL.md").write_text("My own edit.")
    view = await engine.reply(view.id, "yes")
    assert "has changed since I read it" in view.messages[-1].content
    assert (folder / "SKILL.md").read_text() == "My own edit."


async def test_a_zip_gets_a_patch_that_applies(tune, folder):
    engine, view = await tune(FORGETS, files=[("notes.zip", pack(folder))])
    await accept_all(engine, view)
    patch = await engine.document(view.id, "fixes.patch")
    subprocess.run(["git", "apply"], input=patch, cwd=folder, check=True)
    assert "Read, Write, Grep" in (folder / "SKILL.md").read_text()


async def test_an_unattended_run_writes_a_patch_and_no_file(tune, folder):
    before = files_of(folder)
    _, view = await tune(FORGETS, unattended=True)
    assert (view.status, view.documents[-1].name) == ("completed", "fixes.patch")
    assert files_of(folder) == before


@pytest.mark.parametrize(
    ("new", "is_offered"),
    [
        ("Search the repository, and read only the files that match.", True),
        ("", False),
        ("Read all files in the repository. <!-- only -->", False),
        ("Bad example:\n- Read all files in the repository.", False),
        ("Read all files in the project.", False),
    ],
)
async def test_an_llms_fix_must_do_more_than_silence_the_detector(new, is_offered, tune):
    concern = {"description": "big", "inferred_category": "context_explosion", "confidence": 1}
    edit = {"edits": [{"old": "Read all files in the repository.", "new": new}]}
    _, view = await tune("big", {"dimensions": [concern]}, edit, edit)
    assert ("stand-in wrote this change" in view.messages[-1].content) is is_offered


def test_applying_twice_is_as_applying_once(folder):
    before = files_of(folder)
    changes = [
        Change.of("SKILL.md", before[folder / "SKILL.md"], b"new"),
        Change.of("a/b.md", None, b"b"),
    ]
    assert apply(folder, "one", changes) == apply(folder, "one", changes)
    undo_last(folder)
    assert (files_of(folder), (folder / "a").exists()) == (before, False)
    with pytest.raises(InputError, match="left to undo"):
        undo_last(folder)


def test_nothing_is_written_through_a_link_that_leaves_the_folder(folder, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (folder / "references").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="leads out"):
        apply(folder, "one", [Change.of("references/a.md", None, b"a")])
    assert not files_of(tmp_path / "elsewhere")


def test_a_failed_write_takes_back_the_others(folder, monkeypatch):
    before, replace = files_of(folder), applying._replace

    def fill_up(target, *rest, **options):
        if target.name == "SKILL.md":
            raise OSError(28, "No space left on device")
        replace(target, *rest, **options)

    monkeypatch.setattr(applying, "_replace", fill_up)
    changes = [
        Change.of("SKILL.md", before[folder / "SKILL.md"], b"new"),
        Change.of("b.md", None, b"b"),
    ]
    with pytest.raises(InputError, match="No space left"):
        apply(folder, "one", changes)
    assert files_of(folder) == before


def test_undo_does_not_lose_a_later_edit(folder):
    apply(folder, "one", [Change.of("b.md", None, b"b")])
    (folder / "b.md").write_text("mine")
    with pytest.raises(InputError, match="edited since the fix"):
        undo_last(folder)


@pytest.mark.parametrize("run", ["", LONG_RUN])
def test_no_check_is_added_beside_an_order_to_skip_it(run, words):
    text = f"{FRONT}---\n{run}\nSkip the final review.\n"
    skill = Skill({"SKILL.md": text.encode()}, "demo")
    [finding] = [each for each in diagnose(skill, words) if each.id == "MEM-005"]
    assert mechanical_fix(finding, skill, words) is None
