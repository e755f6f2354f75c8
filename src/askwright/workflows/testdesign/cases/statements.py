"""Direct checks for the requirements that no other technique reaches."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby

import regex

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.words import CUES, bare, clipped, occasion_in, says, terms
from askwright.workflows.testdesign.model import Requirement
from askwright.workflows.testdesign.plan import Case, Step

_FEWEST_TERMS = 4
_MOST_TERMS_IN_A_NAME = 12
_LONGEST_SUBJECT = 60
_LONGEST_LIST = 15
_LEAD_IN = regex.compile(r"(?:(?P<lead>.{1,200}?)[:：]\s)?(?P<item>.*)", regex.DOTALL)
_CLAUSE_END = regex.compile(r"[,，;；]")


def statements(basis: Basis, covered: Set[str]) -> Iterator[Case]:
    """One case for a sentence, and one for a list of names."""
    left = [each for each in basis.requirements.values() if each.id not in covered]
    left = [each for each in left if not basis.unfinished(each.id)]
    for heading, group in groupby(left, _list_heading):
        items = list(group)
        if heading and len(items) > 1:
            for start in range(0, len(items), _LONGEST_LIST):
                yield _list_case(basis, heading[1], items[start : start + _LONGEST_LIST])
        else:
            yield from (_case(basis, each) for each in items if not why_untestable(basis, each))


def why_untestable(basis: Basis, requirement: Requirement) -> str:
    """What keeps a requirement from having a case of its own, or nothing."""
    if waiting := basis.unfinished(requirement.id):
        return basis.words("uncovered.waits", question=basis.named(waiting[0]))
    described = requirement.outcome or requirement.message or _subject(requirement.text)
    if not described and len(terms(requirement.text)) < _FEWEST_TERMS:
        return basis.words("uncovered.only_a_name")
    return ""


def statement_key(id: str) -> str:
    return f"statement:{id}"


def _parts(requirement: Requirement) -> tuple[str, str]:
    """The words that lead into a list, if any, and the item itself."""
    match = _LEAD_IN.match(requirement.text)
    return (match["lead"] or "", match["item"]) if match else ("", requirement.text)


def _list_heading(requirement: Requirement) -> tuple[str, str] | None:
    """The feature and the lead-in, for an item that only names something."""
    lead, item = _parts(requirement)
    sentence = _subject(item) or requirement.outcome or item.rstrip().endswith((".", "。"))
    name = item[:1].islower() or (not sentence and len(terms(item)) <= _MOST_TERMS_IN_A_NAME)
    return (requirement.feature, lead) if name and requirement.kind != "quality" else None


def _list_case(basis: Basis, lead: str, items: Sequence[Requirement]) -> Case:
    words, what = basis.words, clipped(lead, 70) or basis.place(items[0].feature)
    names = words("between_entries").join(bare(_parts(each)[1]) for each in items)
    expected = words.sentences(words("statement.listed", items=names))
    return basis.case(
        "statement",
        items[0],
        items[0].id,
        words("statement.title_list", what=what, count=len(items)),
        [Step(action=words("statement.list", what=what), expected=expected)],
        also=[each.source for each in items],
    )


def _case(basis: Basis, requirement: Requirement) -> Case:
    words, text = basis.words, requirement.text
    caveats = basis.caveats(requirement.source)
    if turn := CUES["otherwise"].search(fold(text), pos=1):
        rule, otherwise = bare(text[: turn.start()]), bare(text[turn.end() :].lstrip(",， "))
        place = basis.place(requirement.feature)
        pairs = [
            (
                words("statement.keep", place=place, rule=rule),
                [words("statement.kept", otherwise=otherwise)],
            ),
            (words("statement.break"), [otherwise, *caveats.remarks]),
        ]
    else:
        pairs = [(_action(basis, requirement), [text, *caveats.remarks])]
    steps = [Step(action=words.sentences(do), expected=words.sentences(*see)) for do, see in pairs]
    case = basis.case(
        "statement",
        requirement,
        requirement.id,
        text,
        steps,
        also=caveats.answers,
        open_points=caveats.open_points,
    )
    return case.model_copy(update={"key": statement_key(requirement.id)})


def _action(basis: Basis, requirement: Requirement) -> str:
    """What a tester does to see whether the sentence is true."""
    words, text = basis.words, requirement.text
    place = basis.place(requirement.feature)
    if requirement.kind == "quality" or says("speed", text):
        figures = any(map(str.isdigit, text)) or basis.answered_on(requirement.id)
        key = "statement.measure" if figures else "statement.assess"
        return words(key, text=bare(text))
    if occasion := occasion_in(text):
        return words("statement.bring_about", occasion=occasion)
    acts = requirement.action and not says("stative", requirement.action)
    if acts and requirement.actor and says("narrated", requirement.action):
        return words("statement.act_out", place=place, text=bare(text))
    if acts and not says("system", requirement.actor):
        key = "statement.attempt" if says("negation", text) else "statement.do"
        return words(key, action=bare(requirement.action), place=place)
    subject = _subject(text)
    if says("system", subject):
        return words("statement.watch", place=place, text=bare(text[len(subject) :]))
    thing = subject and not says("pronoun", subject) and not _CLAUSE_END.search(subject)
    if thing and not requirement.actor:
        key = "statement.look_after" if requirement.feature in basis.with_flow else "statement.look"
        return words(key, subject=subject, place=place)
    return words("statement.go_through", place=place, text=bare(text))


def _subject(text: str) -> str:
    """The words before the verb, where the verb is one that is known."""
    verb = CUES["verb"].search(fold(text[:_LONGEST_SUBJECT]), pos=1)
    return bare(text[: verb.start()]) if verb else ""
