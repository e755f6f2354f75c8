"""Every error leaves as application/problem+json (RFC 9457)."""

import logging
import traceback
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from askwright import errors

MEDIA_TYPE = "application/problem+json"
log = logging.getLogger("askwright.server")

_STATUSES: dict[type[errors.AskwrightError], int] = {
    errors.SessionNotFoundError: 404,
    errors.ConflictError: 409,
    errors.SessionClosedError: 409,
    errors.InputError: 422,
}
_WITHHELD = "the server cannot do that just now. What has been said is saved: try again later"


class Problem(BaseModel):
    """Why a request was refused."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


async def explain(request: Request, error: Exception) -> Response:
    """The response to anything that is raised."""
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        causes = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return problem(422, "; ".join(causes))
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return problem(status, str(error))
    log_fault(error)
    if not isinstance(error, errors.AskwrightError):
        return problem(500, _WITHHELD)
    # The rest are faults of the set-up, whose messages name its paths and addresses.
    grant = getattr(request.state, "grant", None)
    detail = str(error) if grant and grant.audience == "operator" else _WITHHELD
    return problem(422 if isinstance(error, errors.TemplateError) else 503, detail)


def log_fault(error: Exception) -> None:
    """A message may quote what a person wrote, so only the database's is logged."""
    if isinstance(error, errors.StorageError):
        log.error("%s", error)
    else:
        log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
