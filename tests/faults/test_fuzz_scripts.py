"""What reads a script: the YAML reader, the loader, placeholders, conditions and patterns."""

import json
from functools import reduce
from operator import getitem

import pytest
import yaml
from faults.chance import examples, rounds
from faults.mutation import ODDITIES, mutated, trying
from hypothesis import given
from hypothesis import strategies as st
from talk import ask

from askwright import ScriptError, load_script
from askwright.documents.templates import as_jinja, fill
from askwright.errors import TemplateError
from askwright.script import placeholders, sandbox
from askwright.script.yamlfile import YamlReader

SCRIPT = """\
session:
  session_id: trip
  session_name: {en: Trip, zh: 旅行}
  declare: [{name: budget, value: 100, type: integer}]
  watch: [{watch_id: alarm, phrases: [fire], technique: socratic, when: budget > 3}]
  documents:
    - {name: plan.md, content: "{% for p in places %}- {{ p }}{% endfor %} ${budget}"}
  phases:
    - phase_id: only
      topics:
        - topic_id: main
          repeat: {until: sure, max: 3}
          actions:
            - action_type: ai_ask
              action_id: where
              config:
                <<: &short {max_rounds: 2, required: false}
                content: |
                  Where to, for ${budget}?
                output:
                  - {get: places, type: list, min_length: 1, pattern: '^\\w+$'}
                  - {get: how, choices: [bus, {value: 2, label: {en: Train}}], mode: append}
            - action_type: ai_think
              action_id: think
              condition: ${budget} > 5 and "Rome" in places
              config: {output: [{get: sure, type: boolean, fallback: true}, {set: n, value: [1]}]}
            - {action_type: ai_say, action_id: bye, config: {<<: *short, content: 'Bye, {how}'}}
            - {action_type: use_skill, action_id: go, config: {technique: socratic, inputs: {}}}
"""
# Python remarks on such as `1[0]` when it compiles a condition.
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")

YAML_WORDS = [
    "&a ",
    "*a",
    "*short",
    "<<: ",
    "? ",
    "- ",
    ": ",
    "!!set ",
    "---\n",
    "%YAML 9.9\n",
    ">-",
]
MISFITS = [None, True, -1, 0.5, 10**30, "", "x" * 300, "\0", "..", [], [[]], [None], {}, {"": {}}]
MISFITS += [{"en": []}, {"value": {}}, ["a", {"b": 1}], "/", "a/" * 3000]
CONDITIONS = [
    'age >= 18 and not (mood == "low" or name is undefined)',
    "${age} * 2 ** 3 // 4 % 5 - 1 > items | length",
    "{{ 'tea' in items and items[0].lower().startswith('t') }}",
    "person.age if person.get('age') is number else items[1:] | first ~ mood",
]
VARIABLES = {"age": 30, "mood": "low", "items": ["tea", 2], "person": {"age": None}, "none": None}
JINJA_WORDS = [
    *(f" | {name}" for name in sorted(sandbox.Sandbox().filters)),
    *(f" is {name}" for name in sorted(sandbox.Sandbox().tests)),
    *("(age)", "(0)", "(mood, items)", "(*items)", "(a=1, a=2)", ".__class__", "[::0]", " }}{{ "),
]


def test_a_mistyped_script_loads_or_is_refused_with_its_line(tmp_path, dice):
    path, loaded = tmp_path / "script.yaml", 0
    for _ in rounds(250):
        path.write_text(text := mutated(dice, SCRIPT, YAML_WORDS), encoding="utf-8")
        with trying(text):
            loaded += is_loaded(path)
    assert loaded


def test_a_value_of_the_wrong_kind_anywhere_loads_or_is_refused(tmp_path, dice):
    path, sound = tmp_path / "script.yaml", json.dumps(yaml.safe_load(SCRIPT))
    places = list(places_in(json.loads(sound)))
    keys = sorted({place[-1] for place in places if isinstance(place[-1], str)})
    for _ in rounds(250):
        tree, (*above, key) = json.loads(sound), dice.choice(places)
        parent = reduce(getitem, above, tree)
        if isinstance(parent, dict) and dice.random() < 0.3:
            key = dice.choice([*keys, "template", "include", "validation", "topic", "", "\0"])
        parent[key] = dice.choice(MISFITS)
        path.write_text(json.dumps(tree))
        with trying((above, key, parent[key])):
            is_loaded(path)


def is_loaded(path):
    try:
        script = load_script(path)
    except ScriptError as error:
        assert error.problems  # noqa: PT017 - either outcome is right
        assert all(each.line >= 1 and each.cause for each in error.problems)  # noqa: PT017
        return False
    assert type(script).model_validate_json(script.content).digest == script.digest
    return True


def places_in(tree, above=()):
    if isinstance(tree, list | dict):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield (*above, key)
            yield from places_in(tree[key], (*above, key))


TREES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=20),
    lambda parts: st.lists(parts) | st.dictionaries(st.text(max_size=5), parts),
    max_leaves=8,
)


@examples(100)
@given(TREES, st.booleans(), st.booleans())
def test_yaml_that_a_library_wrote_is_read_back(tmp_path_factory, tree, is_flow, is_unicode):
    path, twice = tmp_path_factory.getbasetemp() / "tree.yaml", [tree, tree]  # gives an alias
    text = yaml.safe_dump(twice, default_flow_style=is_flow, allow_unicode=is_unicode)
    path.write_text(text, encoding="utf-8-sig")
    expected = yaml.safe_load(text)
    assert YamlReader().read(path) == expected


def test_what_is_put_in_for_a_placeholder_is_never_read_again(dice):
    words, known = ["${", "{{", "}}", "a", "a.b", "名字", "{a}", "${a}"], {"a", "名字"}
    for _ in rounds(2000):
        template = mutated(dice, "Hi ${a}, {{ a.b }} {名字} {other} {{{a}}}", words)
        with trying(template):
            marked = placeholders.substitute(template, known, lambda name: "\ue000")
            filled = placeholders.substitute(template, known, lambda name: r"${a}\1")
            assert filled == marked.replace("\ue000", r"${a}\1")
            assert len([*placeholders.names_in(template, known)]) == marked.count("\ue000")
            if placeholders.sole_name(template, known):
                assert marked.strip() == "\ue000"


def test_a_condition_is_true_or_false_or_a_clear_error(dice):
    outcomes = set()
    for _ in rounds(800):
        chain = dice.choice([*VARIABLES, "unset", "1"]) + "".join(dice.choices(JINJA_WORDS, k=2))
        text = dice.choice([chain, mutated(dice, dice.choice(CONDITIONS), JINJA_WORDS)])
        with trying(text, TemplateError):
            sandbox.compile_condition(condition := placeholders.without_braces(text))
            outcomes.add(sandbox.holds(condition, VARIABLES))
    assert outcomes == {True, False}


def test_a_template_is_filled_or_gives_a_clear_error(dice):
    sound = (
        "# ${mood}\n{% for x in items if x %}{{ loop.index }} {{ x | quote }}{% endfor %}{{ age }}"
    )
    words = [*JINJA_WORDS, "{% set a = 1 %}", "{% include 'x' %}", "{% raw %}", "{{ self }}"]
    filled = 0
    for _ in rounds(500):
        chain = dice.choice([*VARIABLES, "unset"]) + "".join(dice.choices(JINJA_WORDS, k=2))
        text = dice.choice([f"{{{{ {chain} }}}}", mutated(dice, sound, words)])
        with trying(text, TemplateError):
            sandbox.names_used(template := as_jinja(text, VARIABLES))
            filled += fill("a.md", template, VARIABLES, "en", {}).endswith("\n")
    assert filled


async def test_a_pattern_that_loads_can_be_matched(engine, script_file, dice):
    words = ["(?", "(?i)", "(?a)", "(?L)", "(?V1)", "(?R)", "\\p{", "\\N{", "{9}", "{e<=1}", "\\9"]
    for _ in rounds(100):
        pattern = mutated(dice, r"^(?P<a>[A-Z]{2,3})-(\d+|x)\1?$", [*words, *ODDITIES[:20]])
        with trying(pattern, ScriptError):
            script = load_script(script_file(ask("code", output={"pattern": pattern})))
            view = await engine.reply((await engine.start(script)).id, "AB-12")
            assert view.status in ("waiting", "completed")


@pytest.mark.parametrize(
    "condition", ["(" * 3000, "not " * 3000 + "a", "a" + " + a" * 3000, "9" * 5000, "a > 1.５"]
)
def test_a_condition_that_python_cannot_take_is_a_clear_error(condition):
    with pytest.raises(TemplateError):
        sandbox.compile_condition(condition)
