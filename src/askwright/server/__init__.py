"""The API and the page: they show a View and pass a reply on."""

from askwright.server.app import create_app
from askwright.server.settings import ServerSettings

__all__ = ["ServerSettings", "create_app"]
