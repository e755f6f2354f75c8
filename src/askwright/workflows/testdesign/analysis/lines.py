"""Cuts material into sentences, each with its place, its feature and the part it plays."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import regex

from askwright.documents.material import Block, Material, Place
from askwright.language import detect
from askwright.workflows.testdesign.analysis.text import Match, Text, entries
from askwright.workflows.testdesign.model import Question, Source

Zone = Literal["rules", "background", "glossary", "scope", "excluded", "label", "cast"]

_ZONES: tuple[Zone, ...] = ("excluded", "glossary", "scope", "background")
_SENTENCE_END = regex.compile(r"[。！？][”」）]?|[.!?][\"”')]?(?=\s+[\p{Lu}\p{Han}\"“#])")
_SAMPLE = 100
_FEWEST_IDS = 4
_LONGEST = 600
_LONGEST_LEAD = 180
_LONGEST_ANSWER = 2_000


@dataclass(frozen=True)
class Setting:
    """What the headings and lead-ins above a sentence say about it."""

    feature: str = ""
    heading: str = ""
    lead: str = ""
    """The line that introduces its list."""
    zone: Zone = "rules"


class Line(Text):
    """A sentence, a list item or a table row."""

    def __init__(
        self, words: Text, block: Block, setting: Setting, source: Source, marker: str = ""
    ) -> None:
        super().__init__(words.text, words.language)
        self.block = block
        self.feature = setting.feature
        self.heading = Text(setting.heading, words.language)
        self.lead = Text(setting.lead, words.language)
        self.zone = setting.zone
        self.source = source
        self.marker = marker
        self.position = 0
        self._found: dict[str, Match | None] = {}

    def find(self, rule: str) -> Match | None:
        """Remembered, since each of a line's neighbours asks the same of it."""
        if rule not in self._found:
            self._found[rule] = super().find(rule)
        return self._found[rule]

    @cached_property
    def cells(self) -> list[tuple[Text, Text]]:
        """A row's cells, each after the name of its column."""
        names = self.block.header or ("",) * len(self.block.cells)
        pairs = zip(names, self.block.cells, strict=False)
        return [(Text(name, self.language), Text(cell, self.language)) for name, cell in pairs]

    def cell(self, column: str) -> Text:
        """The cell in the first column whose name matches the rule."""
        return next((cell for name, cell in self.cells if name.is_only(column)), self[0:0])

    @cached_property
    def story(self) -> Match | None:
        """The opening of a user story, if the line is one."""
        return self.find("sentences.story")

    @cached_property
    def gist(self) -> Text:
        """What is required: a story without its reason, and no quoted message."""
        reason = self.find("sentences.reason") if self.story else None
        return self.unquoted[: reason.start()] if reason else self.unquoted


def title_of(material: Material) -> str:
    """What the title names, without the likes of "PRD:" and "release 2"."""
    title = Text(material.title, detect(material.title, "en"))
    name = title.without("sentences.numbering").without("sentences.title_filler")
    generic = name.is_only("sentences.part") or name.opens("sentences.label")
    return name.text if name.terms and not generic else ""


def lines_of(material: Material, language: str) -> Iterator[Line]:
    """Every sentence of the material, in order. Headings come as labels."""
    spoken = detect(material.text, language)
    title = title_of(material)
    setting = Setting(feature=title)
    chat, has_ids = _is_chat(material, spoken), _has_ids(material, spoken)
    for block in (_unnumbered(each, spoken) for each in material.blocks):
        words = Text(block.text, detect(block.text, spoken))
        if chat and (speaker := words.opens("sentences.speaker")):
            words = words[speaker.end() :]
        marker = block.marker
        if has_ids and not block.cells and (id := words.opens("shapes.own_id")):
            # Left in the sentence, an id would pass for the figure that the rule lacks.
            marker, words = words.part(id).text, words[id.end() :]
        setting = _setting(setting, block, words, material.title, title)
        for start, sentence in _sentences(block, words):
            place = _place(block.place_at(start), language)
            source = Source(material=material.name, place=place, quote=sentence.text)
            asks = chat and sentence.find("sentences.asks")
            own = replace(setting, zone="background" if asks else _zone(sentence, block, setting))
            yield Line(sentence, block, own, source, marker="" if start else marker)
            if sentence.folded.endswith(":") or sentence.find("sentences.leads_list"):
                setting = replace(setting, lead=sentence.text[-_LONGEST_LEAD:])


def answer_line(question: Question, language: str) -> Line:
    """A question's answer, to be read as a line of the material is."""
    text = " ".join((question.answer or "")[:_LONGEST_ANSWER].split())
    source = Source(quote=text, requirement=question.source.requirement, answer=question.id)
    words = Text(text, detect(text, language))
    return Line(words, Block(kind="paragraph", text=text), Setting(question.feature), source)


def _unnumbered(block: Block, language: str) -> Block:
    """A row of only a serial number and a rule is that rule: the number is no subject or figure."""
    if len(block.cells) != 2 or not block.header or not block.cells[0].isdigit():
        return block
    if not Text(block.header[0], language).is_only("sentences.id_column"):
        return block
    plain = {"kind": "paragraph", "text": block.cells[1], "cells": (), "header": ()}
    return block.model_copy(update=plain)


def _is_chat(material: Material, language: str) -> bool:
    """Whether many lines open with the name of someone who keeps speaking."""
    lines = [Text(block.text, language) for block in material.blocks[:_SAMPLE]]
    names = (
        line.part(line.opens("sentences.speaker"), "name")
        for line in lines
        if not line.opens("sentences.label")
    )
    turns = Counter(name.text for name in names if name and not name.is_only("sentences.part"))
    return sum(count for count in turns.values() if count > 2) * 3 > len(lines)


def _has_ids(material: Material, language: str) -> bool:
    """Whether lines open with ids of one series, such as R1 and R2."""
    lines = (Text(block.text, language) for block in material.blocks[:_SAMPLE])
    ids = {(own["series"], own[0]) for line in lines if (own := line.opens("shapes.own_id"))}
    return max(Counter(series for series, _ in ids).values(), default=0) >= _FEWEST_IDS


def _setting(before: Setting, block: Block, words: Text, title: str, whole: str) -> Setting:
    if named := words.said("sentences.use_case", "name"):
        return Setting(feature=named, heading=block.text)
    if block.kind == "heading":
        path = [Text(each, words.language) for each in (*block.section, block.text)]
        path = [each for each in path if each.text != title]
        names = [each.without("sentences.numbering") for each in reversed(path)]
        zone = next((z for name in names for z in _ZONES if name.is_only(f"sentences.{z}")), None)
        features = (_feature(name) for name in names if not name.is_only("sentences.part"))
        return Setting(next(filter(None, features), whole), block.text, "", zone or "rules")
    return replace(before, lead="") if block.kind == "paragraph" else before


def _feature(heading: Text) -> str:
    """What a heading names. One that opens a sentence, "A disc consists of", names its subject."""
    opening = heading.opens("sentences.lead_in")
    name = heading.part(opening, "name").text if opening else str(heading)
    return name[:1].upper() + name[1:] if opening else name


def _zone(sentence: Text, block: Block, setting: Setting) -> Zone:
    if block.kind == "heading" or sentence.opens("sentences.label"):
        return "label"
    lead = Text(setting.lead, sentence.language)
    if sentence.find("sentences.excludes") or lead.is_only("sentences.excluded"):
        return "excluded"
    if sentence.folded.endswith(":") and not sentence.find("limits.digit"):
        return "label"
    if _names_roles(sentence, block, lead or Text(setting.heading, sentence.language)):
        return "cast"
    if block.kind == "item" and lead.find("sentences.flow"):
        return "rules"
    if lead.is_only("sentences.scope") or sentence.opens("sentences.includes"):
        return "scope"
    if sentence.find("sentences.about_document") or lead.find("sentences.about_document"):
        return "background"
    if setting.zone in ("background", "scope") and sentence.find("sentences.binding"):
        return "rules"
    return setting.zone


def _names_roles(sentence: Text, block: Block, caption: Text) -> bool:
    """Whether it only introduces roles, under a heading such as "Who uses it"."""
    if block.cells or not caption.without("sentences.numbering").is_only("sentences.cast"):
        return False
    lays_down = sentence.find("sentences.binding") or sentence.find("sentences.modal")
    return bool(sentence.opens("sentences.cast_entry")) and not lays_down


def _sentences(block: Block, words: Text) -> Iterator[tuple[int, Text]]:
    whole = block.kind in ("row", "heading")
    ends = [] if whole else [each.end() for each in _SENTENCE_END.finditer(words.text)]
    start = 0
    for end in (*ends, len(words.text)):
        sentence = words[start:end]
        short = len(sentence.text) < _LONGEST and end < len(words.text)
        is_cut = sentence.folded.count('"') % 2 or sentence.find("sentences.abbreviation")
        if short and (is_cut or words[end : end + _SAMPLE].opens("sentences.goes_on")):
            continue
        # Text without full stops is cut all the same, which bounds the work on any one line.
        for at in range(start, end, _LONGEST):
            piece = words.text[at : min(at + _LONGEST, end)]
            if piece.strip():
                yield at + len(piece) - len(piece.lstrip()), Text(piece.strip(), words.language)
        start = end


def _place(place: Place, language: str) -> str:
    wording = entries(language, "questions")["place"]
    known = place.model_dump(exclude_none=True)
    return str(wording["joint"]).join(wording[key].format(known[key]) for key in known)
