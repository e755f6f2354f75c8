"""A document, as a View lists it."""

from pydantic import BaseModel, ConfigDict, computed_field

from askwright.documents.escaping import media_type
from askwright.session.events import Audience


class Document(BaseModel):
    """Its content comes from `Engine.document`."""

    model_config = ConfigDict(frozen=True)

    name: str
    """A relative path, such as `cases.xlsx` or `features/login.feature`."""
    title: str
    audience: Audience = "respondent"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def media_type(self) -> str:
        return media_type(self.name)
