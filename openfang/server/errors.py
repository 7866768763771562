"""The one place where a failure becomes JSON and an HTTP status."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from openfang.core.approval_text import describe_approval
from openfang.core.data import Json, describe_problems
from openfang.core.errors import Blocked, NeedsHuman, NotFoundError, OpenFangError, UserError, describe_os_error

EXPECTED = (OpenFangError, RequestValidationError, ValidationError, HTTPException, OSError)

log = logging.getLogger(__name__)


def failure(error: BaseException) -> tuple[int, Json]:
    """The client reads 400 as bad usage, and `needHuman` as a stop for a person."""
    body: Json = {"ok": False, "error": str(error)}
    match error:
        case NeedsHuman(approval=approval):
            body["needHuman"] = error.need
            if approval:
                body |= {"approval": approval.model_dump(mode="json"), "question": describe_approval(approval)}
            return 409, body | ({"bot_protection": error.bot_protection} if error.bot_protection else {})
        case Blocked():
            return 422, body | {"bot_protection": error.bot_protection}
        case UserError():
            return 400, body
        case NotFoundError():
            return 404, body
        case OpenFangError():
            return 422, body
        case RequestValidationError() if isinstance(error.body, str | bytes):
            return 400, body | {"error": "The body must be valid JSON, sent with Content-Type: application/json."}
        case RequestValidationError() | ValidationError():
            return 400, body | {"error": describe_problems([_within_body(one) for one in error.errors()]) + "."}
        case HTTPException():
            return error.status_code, body | {"error": error.detail}
        case OSError() if error.strerror:  # a full disk, most often
            return 507, body | {"error": describe_os_error(error)}
    log.error("a request failed", exc_info=error)
    return 500, body | {"error": f"Something broke inside OpenFang ({type(error).__name__}). See `openfang logs`."}


def _within_body(problem: Mapping[str, Any]) -> Mapping[str, Any]:
    """A caller knows its keys by their own names, and the word "body" helps only where there is none."""
    place = problem["loc"]
    is_named = len(place) > 1 or problem["type"] == "value_error"
    return {**problem, "loc": place[1:]} if place[:1] == ("body",) and is_named else problem


async def error_response(_request: Request, error: Exception) -> JSONResponse:
    status, body = failure(error)
    return JSONResponse(body, status)
