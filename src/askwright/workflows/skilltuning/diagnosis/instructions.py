"""TRG, INS and RUN: faults in what a skill says, and in how long it goes on."""

import re
from collections.abc import Iterator

from askwright.language import fold
from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.survey import Survey, joined, mentions
from askwright.workflows.skilltuning.skill import Line
from askwright.workflows.skilltuning.skill.cues import anchors, cue
from askwright.workflows.skilltuning.skill.tokens import estimate_tokens

_FEWEST_TOKENS = 8
_TERSE_TOKENS = 25
_FOREVER = re.compile(r"^\s*while\s*\(?\s*(?:true|True|1|(?:!|not )[\w.]*(?:pass|approv|ok|succe))")
_BOUND = re.compile(r"max|limit|attempt|retries|tries|deadline|timeout|timed_out|[<>]=?\s*\d")
_RETRYING = re.compile(r"retry|review|fix|task\(|agent|approv|pass")
_SENTENCE = re.compile(r"(?<=[.!;])\s+|[。;]")
_WORD = re.compile(r"[a-z0-9]+|[\u4e00-\u9fff]")


def wide_trigger(survey: Survey) -> Iterator[Hit]:
    text, line = _description(survey)
    if match := cue("any_task").search(fold(text)):
        yield Hit(line, "", {"words": text[match.start() : match.end()]})


def narrow_trigger(survey: Survey) -> Iterator[Hit]:
    text, line = _description(survey)
    is_by_hand = survey.skill.main.front_matter.text("disable-model-invocation") == "true"
    if not text or is_by_hand:
        return
    folded, size = fold(text), estimate_tokens(text)
    if cue("exact_phrase").search(folded):
        yield Hit(line, "exact")
    elif size < _FEWEST_TOKENS or (size < _TERSE_TOKENS and not cue("occasion").search(folded)):
        yield Hit(line)


def contradiction(survey: Survey) -> Iterator[Hit]:
    """An "always" and a "never" about the same act, with no condition on either."""
    seen: dict[tuple[str, tuple[str, ...], bool], Line] = {}
    for line in survey.skill.holding(*anchors("ordering")):
        # Other files may be for other agents, who rightly have other rules.
        for act, is_ban in _orders(line) if line.kind == "prose" and not line.is_row else ():
            if other := seen.get((line.file, act, not is_ban)):
                yield Hit(line, "", {"line": other.number, "other": other.text.strip()})
            seen.setdefault((line.file, act, is_ban), line)


def suggested_requirement(survey: Survey) -> Iterator[Hit]:
    for line in survey.told("suggesting"):
        heading = survey.section(line)[0]
        if line.kind != "prose" or mentions([line, heading], "optional"):
            continue
        is_step = re.match(r"\s*\d+[.)、]", line.text) or cue("step_heading").match(heading.folded)
        is_safeguard = (is_step or mentions([line], "gate")) and cue("suggested_safeguard").search(
            line.folded
        )
        if is_safeguard or mentions([line, heading], "required"):
            yield Hit(line)


def endless_loop(survey: Survey) -> Iterator[Hit]:
    for line in survey.told("looping"):
        if not survey.ever("round_limit") and not mentions(survey.section(line), "loop_limit"):
            yield Hit(line)
    for line, _ in survey.code(_FOREVER, "while"):
        body = joined(each for each in survey.block(line) if each.number >= line.number)
        if _RETRYING.search(body) and not _BOUND.search(body) and "user" not in body:
            yield Hit(line)


def silent_work(survey: Survey) -> Iterator[Hit]:
    if not (survey.is_long_run or survey.long_work):
        return
    if waiver := next(survey.waived("progress"), None):
        yield Hit(waiver)
    elif not survey.ever("word_to_user"):
        yield Hit(survey.long_work or survey.start)


def _description(survey: Survey) -> tuple[str, Line]:
    main = survey.skill.main
    place = main.front_matter.places.get("description", 1)
    return main.front_matter.text("description"), main.lines[place - 1]


def _orders(line: Line) -> Iterator[tuple[tuple[str, ...], bool]]:
    for sentence in _SENTENCE.split(line.folded):
        order = cue("ordering").search(sentence)
        if order and not cue("condition").search(sentence):
            act = re.split(r"[,:(—]| - ", sentence[order.end() :])[0]
            words = [word.removesuffix("s") for word in _WORD.findall(cue("filler").sub(" ", act))]
            is_ban = cue("banning").search(order[0]) is not None
            # To "use tabs for indentation" is to "use tabs", but a ban covers only what it says.
            ends = (
                [] if is_ban else [n for n, word in enumerate(words) if cue("link").fullmatch(word)]
            )
            yield from ((tuple(words[:n]), is_ban) for n in (*ends[:1], len(words)) if n > 1)
