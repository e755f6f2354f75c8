"""A session's documents, rendered on demand from any state."""

import json
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict

from askwright.actions.visible import INTERVIEW
from askwright.documents.escaping import media_type
from askwright.engine.dossier import Dossier
from askwright.engine.program import Program
from askwright.engine.scribe import Scribe
from askwright.errors import InputError, did_you_mean
from askwright.language import table
from askwright.script.model import DocumentTemplate
from askwright.script.parts import in_language
from askwright.session.events import Audience
from askwright.session.session import Session

_STANDARD = "interview.md", "interview.json"


class Document(BaseModel):
    """A document that can be had from `Engine.document`."""

    model_config = ConfigDict(frozen=True)

    name: str
    title: str
    media_type: str
    audience: Audience


def documents_of(session: Session, program: Program) -> list[Document]:
    """The script's documents, or else the standard ones."""
    script, language = program.script, session.language
    if script.documents:
        described = [
            (
                each.name,
                in_language(each.title, language) or each.name,
                _audience(each, session, program),
            )
            for each in script.documents
        ]
    else:
        audience: Audience = (
            "operator" if session.variables.hidden or session.flags else "respondent"
        )
        described = [(name, in_language(script.name, language), audience) for name in _STANDARD]
    return [
        Document(name=name, title=title, media_type=media_type(name), audience=audience)
        for name, title, audience in described
    ]


def render(session: Session, program: Program, storage: str, name: str, audience: Audience) -> str:
    """The text of one document. One for the respondent holds nothing of the operator's."""
    from askwright.documents.templates import fill

    documents = documents_of(session, program)
    allowed = {each.name: each for each in documents if audience in ("operator", each.audience)}
    if name not in allowed:
        hint = did_you_mean(name, allowed, f"It has: {', '.join(allowed) or 'none'}.")
        raise InputError(f'session {session.id} has no document "{name}". {hint}')
    dossier = Dossier(session, program, Scribe(session, program, storage), allowed[name].audience)
    values: dict[str, Any] = {INTERVIEW: dossier.interview()}
    if declared := next((each for each in program.script.documents if each.name == name), None):
        template, values = _template(declared, session, program), values | dossier.variables()
    elif name.endswith(".json"):
        return json.dumps(dossier.record(), ensure_ascii=False, indent=2) + "\n"
    else:
        template = files("askwright.documents").joinpath("standard.md.j2").read_text("utf-8")
        values["words"] = table(session.language, "wording")
    return fill(name, template, values, session.language, dossier.gaps())


def _template(document: DocumentTemplate, session: Session, program: Program) -> str:
    from askwright.documents.templates import as_jinja

    return as_jinja(in_language(document.content, session.language), program.variables(None))


def _audience(document: DocumentTemplate, session: Session, program: Program) -> Audience:
    if document.audience == "operator" or not session.variables.hidden:
        return document.audience
    from askwright.script.sandbox import names_used

    is_derived = names_used(_template(document, session, program)) & session.variables.hidden
    return "operator" if is_derived else "respondent"
