"""Finds what users enter: rows of field tables, labelled items, and inputs named in prose."""

from askwright.workflows.testdesign.analysis.extraction.wording import listed, message_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Field, FieldType, Limit, Measure

_TYPES: tuple[FieldType, ...] = (
    "email", "phone", "file", "date", "boolean", "choice", "money", "integer", "decimal", "text",
)  # fmt: skip
_TYPE_OF: dict[Measure, FieldType] = {
    "length": "text", "money": "money", "date": "date", "size": "file",
}  # fmt: skip
_LONGEST_OPTION = 30


def described_field(line: Line) -> Field | None:
    """The field that the whole line is about, as a table row or as "Name: rules"."""
    if name := line.cell("fields.name_column"):
        others = [cell for _, cell in line.cells if cell.text != name.text]
        rules = line.cell("fields.rule_column") or (others[-1] if others else name[0:0])
        return _field(line, name, rules, line.cell("fields.type_column"))
    if choice := _listed_choice(line):
        return choice
    match = None if line.block.cells else line.opens("fields.labelled")
    name, rules = line.part(match, "name"), line.part(match, "rules")
    in_form = line.lead.find("fields.form") or line.heading.find("fields.form")
    if match and not name.is_only("sentences.part") and (in_form or rules.opens("fields.rule")):
        return _field(line, name, rules, rules.clauses[0] if rules.clauses else rules)
    return None


def _listed_choice(line: Line) -> Field | None:
    """A sentence that gives the kinds of something: "Delivery options are: post, courier"."""
    match = line.opens("fields.kinds")
    name, values = line.part(match, "name"), line.part(match, "values")
    options = listed(values)
    is_partial = values.find("vague.list") or values.find("sentences.modal")
    if len(options) < 2 or max(map(len, options)) > _LONGEST_OPTION or is_partial:
        return None
    field = _field(line, name, values, name[0:0])
    return field.model_copy(update={"type": "choice", "options": options})


def entered_fields(line: Line) -> list[Field]:
    """The inputs that a sentence names: "enters a name and an optional description"."""
    fields = []
    for match in line.gist.find_all("fields.enters"):
        for words in line.part(match, "names").split("sentences.separator"):
            name = words.without("fields.name_filler")
            if name.is_only("fields.input"):
                required = False if words.find("fields.optional") else None
                field = _field(line, name, name[0:0], name[0:0])
                fields.append(field.model_copy(update={"required": required}))
    return fields


def limited_field(line: Line, limit: Limit) -> Field | None:
    """The field behind a limit in prose, if the limit is on something that is typed in."""
    name = Text(limit.subject, line.language)
    if limit.role != "input" or limit.describes or not _is_typed_in(line, limit):
        return None
    # That a depth is "5 to 40 metres", or a shift "at least 2 hours", does not rule out 10.5.
    whole = limit.step == 1 and (limit.measure == "count" or line.find("fields.integer"))
    number: FieldType = "integer" if whole else "decimal"
    return Field(
        name=limit.subject,
        type="file" if name.is_only("fields.file") else _TYPE_OF.get(limit.measure, number),
        required=_required(line, line[0:0]),
        unique=bool(line.find("fields.unique")),
        feature=line.feature,
        source=line.source,
    )


def _is_typed_in(line: Line, limit: Limit) -> bool:
    """A code that lasts 10 minutes, or a total too low to order, is no number that is entered."""
    name = Text(limit.subject, line.language)
    if limit.measure == "duration" and name.is_only("sentences.role"):
        return False
    if limit.measure in ("length", "size") or (limit.low and limit.high):
        return True
    is_lifetime = limit.measure == "duration" and not name.find("fields.span")
    is_a_bar = limit.outside and not (line.find("limits.obliges") or line.find("fields.enters"))
    return bool(name.is_only("fields.input")) and not is_lifetime and not is_a_bar


def _field(line: Line, name: Text, rules: Text, kind: Text) -> Field:
    needed = line.cell("fields.required_column")
    required = _required(line, needed)
    type = _type(kind) or _type(name) or "text"
    options = options_in(rules, type)
    return Field(
        name=name.text.strip("* "),
        type="choice" if options and type == "text" else type,
        required=required,
        required_when=str(needed) if required is None else "",
        options=options,
        default=str(line.cell("fields.default_column")) or rules.said("fields.default", "value"),
        format=str(rules),
        unique=bool(rules.find("fields.unique")),
        message=str(line.cell("fields.message_column")) or message_in(rules),
        feature=line.feature,
        source=line.source,
    )


def _type(words: Text) -> FieldType | None:
    return next((each for each in _TYPES if words and words.find(f"fields.{each}")), None)


def _required(line: Line, cell: Text) -> bool | None:
    if cell:
        return True if cell.is_only("fields.yes") else False if cell.is_only("fields.no") else None
    if line.find("fields.optional"):
        return False
    return True if line.find("fields.required") else None


def options_in(rules: Text, type: FieldType) -> tuple[str, ...]:
    """The values of a choice, or the accepted types of a file."""
    if type == "file":
        return tuple(rules.part(each).text for each in rules.find_all("fields.file_type"))
    if type != "choice" and not rules.find("fields.one_of"):
        return _names(rules)
    for part in rules.split("fields.rule_end"):
        options = listed(part.without("fields.option_filler"))
        if len(options) > 1 and max(map(len, options)) <= _LONGEST_OPTION:
            return options
    return ()


def _names(rules: Text) -> tuple[str, ...]:
    """A rule that is nothing but a few capitalised names, "Basic, Plus, Family", lists options."""
    items = listed(rules)
    are_names = all(item.istitle() and len(item) <= _LONGEST_OPTION for item in items)
    return items if len(items) > 2 and are_names and not rules.opens("fields.rule") else ()
