from pathlib import Path

import pytest
import yaml

from askwright.language import LANGUAGES, table
from askwright.workflows.skilltuning import LANGUAGE_FOLDER
from askwright.workflows.skilltuning.diagnosis import DETECTORS, count_tokens, diagnose
from askwright.workflows.skilltuning.skill import Skill

CASES = yaml.safe_load(Path(__file__).with_name("patterns.yaml").read_text(encoding="utf-8"))
PHASES = {"en": ("Phase", "Shape the material."), "zh": ("阶段", "整理素材。")}


def skill_of(case):
    case = {"body": case} if isinstance(case, str) else case
    description = case.get("description", "Makes a demo. Use when the user asks for a demo.")
    front = f"name: {case.get('name', 'demo')}\ndescription: {description}\n{case.get('front', '')}"
    parts = [f"---\n{front}\n---\n# Demo", case.get("body", "") * case.get("times", 1)]
    parts += [f"```{kind}\n{case[kind]}\n```" for kind in ("js", "py") if kind in case]
    word, work = PHASES[case.get("language", "en")]
    lines = f"{work}\n" * (1 if case.get("brief") else 8)
    parts += [f"## {word} {number + 1}\n{lines}" for number in range(case.get("phases", 0))]
    parts += [work] * case.get("pad", 0)
    files = {"SKILL.md": "\n\n".join(parts), **case.get("files", {})}
    return Skill({path: text.encode() for path, text in files.items()}, "demo")


def cases(kind):
    return [
        pytest.param(id, case, id=f"{id}-{number}")
        for id, each in CASES.items()
        for number, case in enumerate(each[kind], 1)
    ]


def found(case, words):
    return [finding.id for finding in diagnose(skill_of(case), words)]


@pytest.mark.parametrize(("id", "case"), cases("fires"))
def test_a_pattern_is_found(id, case, words):
    assert id in found(case, words)


@pytest.mark.parametrize(("id", "case"), cases("misses"))
def test_a_near_miss_is_left_alone(id, case, words):
    assert id not in found(case, words)


FAULT = "```js\nconst all = files.map(f => Read(f)).join('');\n```"


@pytest.mark.parametrize(
    "body",
    [
        f"## Anti-patterns\n\n### Loading\n\n{FAULT}",
        f"Don't do this:\n\n{FAULT}",
        f"**❌ Bad**\n\n{FAULT}",
        f"<Bad>\n{FAULT}\n</Bad>",
        f"错误示例：\n\n{FAULT}",
        FAULT.replace("js\n", "js\n// BAD: loads everything\n"),
        "Never:\n- Read all files in the repository.",
    ],
)
def test_an_example_of_what_not_to_do_is_no_finding(body, words):
    assert found(body, words) == []
    assert found(f"{body}\n\n## Loading\n\n{FAULT}", words) == ["CTX-003"]


def test_a_finding_has_its_line_and_counts_its_repeats(words):
    skill = skill_of("Read all files in src.\n\nRead all files in docs.")
    [finding] = diagnose(skill, words)
    assert skill.main.lines[finding.line - 1].text == finding.evidence == "Read all files in src."
    assert finding.message.endswith(f"Also at line {finding.line + 2}.")


def test_the_focus_areas_come_first(words):
    skill = skill_of("Read all files in src.\n\nDispatch a subagent to review them.")
    assert diagnose(skill, words)[0].id == "AGT-001"
    assert diagnose(skill, words, ["context"])[0].id == "CTX-003"


def test_a_chinese_character_counts_as_a_token():
    tokens = count_tokens(skill_of({"body": "字" * 1000, "files": {"more.md": "word " * 800}}))
    assert (round(tokens.on_activation, -2), tokens.on_demand) == (1000, 1000)


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_has_its_wording(language, words):
    own, english = (table(each, "taxonomy", LANGUAGE_FOLDER) for each in (language, "en"))
    assert len(words.taxonomy.risks) == 34 + 1
    assert own["guidance"].keys() == words.taxonomy.risks.keys()
    assert own["titles"].keys() == words.taxonomy.patterns.keys() == {*DETECTORS, "LLM-001"}
    assert {key: each.keys() for key, each in own.items()} == {
        k: e.keys() for k, e in english.items()
    }
    wordings = (table(each, "wording", LANGUAGE_FOLDER).keys() for each in (language, "en"))
    assert next(wordings) == next(wordings)
