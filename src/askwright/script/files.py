"""The two kinds of script file, as authors write them."""

from typing import Any

from pydantic import Field

from askwright.script.model import Declarations, Options, Phase, Topic
from askwright.script.parts import Name, Part, Wording, snake_case
from askwright.script.yamlfile import Map


class SessionOutline(Options):
    """An interview from its first word to its last."""

    session_id: str
    session_name: Wording | None = None
    phases: list[Phase] = Field(min_length=1)


class SessionFile(Part):
    """An interview."""

    metadata: dict[str, Any] = {}
    """Anything that the author wants to note."""
    session: SessionOutline

    @classmethod
    def respell(cls, written: Map) -> None:
        session, metadata = written.get("session"), written.get("metadata")
        if not isinstance(session, Map):
            return
        snake_case(session)
        for key in Options.model_fields:
            written.move(key, key, into=session)
        for key in ("description", "language"):
            if isinstance(metadata, Map):
                metadata.move(key, key, into=session)

    def fields(self) -> dict[str, Any]:
        """The arguments of the Script that this file describes."""
        session = self.session
        name = session.session_name or session.session_id
        return _options(session) | {
            "id": session.session_id,
            "name": name,
            "phases": session.phases,
        }


class TechniqueFile(Options):
    """A few actions that scripts call with `use_skill` or from a watch."""

    technique_id: str
    technique_name: Wording | None = None
    technique_type: str = ""
    name: str = ""
    version: str = ""
    author: str = ""
    input_parameters: Declarations = []
    output_variables: list[Name] = []
    """The variables that go back to the caller."""
    topic: Topic

    def fields(self) -> dict[str, Any]:
        """The arguments of the Script that this file describes."""
        name = self.technique_name or self.name or self.technique_id
        return _options(self) | {
            "id": self.technique_id,
            "name": name,
            "phases": [Phase(phase_id=self.technique_id, phase_name=name, topics=[self.topic])],
            "input_parameters": self.input_parameters,
            "output_variables": self.output_variables,
        }


def _options(part: Options) -> dict[str, Any]:
    return {key: getattr(part, key) for key in Options.model_fields.keys() & part.model_fields_set}
