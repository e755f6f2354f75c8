"""Direct checks for the requirements that no other technique reaches."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby

import regex

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.probes import probes, subject_of
from askwright.workflows.testdesign.cases.words import bare, clipped, says, terms
from askwright.workflows.testdesign.model import Requirement
from askwright.workflows.testdesign.plan import Case, Step

_FEWEST_TERMS = 4
_MOST_TERMS_IN_A_NAME = 12
_LONGEST_LIST = 15
_LEAD_IN = regex.compile(r"(?:(?P<lead>.{1,200}?)[:：]\s)?(?P<item>.*)", regex.DOTALL)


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
    is_background = says("background", requirement.text) or requirement.introduces
    if is_background and not says("checkable", requirement.text):
        return basis.words("uncovered.background")
    described = requirement.outcome or requirement.message or subject_of(requirement.text)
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
    sentence = subject_of(item) or requirement.outcome or item.rstrip().endswith((".", "。"))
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
    words, caveats = basis.words, basis.caveats(requirement.source)
    *earlier, (action, result) = probes(basis, requirement)
    if not result:
        unsaid = words("statement.unsaid", text=bare(requirement.text))
        caveats = basis.unconfirmed(caveats, unsaid)
    pairs = [*earlier, (action, words.sentences(result, *caveats.remarks))]
    case = basis.case(
        "statement",
        requirement,
        requirement.id,
        requirement.text,
        [Step(action=words.sentences(do), expected=words.sentences(see)) for do, see in pairs],
        also=caveats.answers,
        open_points=caveats.open_points,
    )
    return case.model_copy(update={"key": statement_key(requirement.id)})
