"""What FastAPI cannot see for itself: the token, which a middleware checks, and our shape of a failure."""

from typing import Literal

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, Field

from openfang.core.approvals import Approval
from openfang.core.data import Json
from openfang.core.errors import Need
from openfang.server.access import CHECKS_ITS_OWN_SECRET, PUBLIC

_SCHEMAS = "#/components/schemas/"
_FAILED = {
    "description": "400 bad input, 401 no token, 403 refused, 404 unknown, 409 needs a person, 413 too large, "
    "422 it did not work.",
    "content": {"application/json": {"schema": {"$ref": f"{_SCHEMAS}Failure"}}},
}
_TOKEN = {"type": "http", "scheme": "bearer", "description": "The text of data/hand.token in the home."}


class ErrorBody(BaseModel):
    ok: Literal[False]
    error: str = Field(description="The cause and, where there is one, the fix.")
    need_human: Need | None = Field(default=None, alias="needHuman")
    approval: Approval | None = None
    question: str | None = Field(default=None, description="The approval as Markdown, for the person.")
    bot_protection: dict[str, str] | None = None


def describe(app: FastAPI) -> Json:
    document = get_openapi(title=app.title, version=app.version, routes=app.routes)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = _FAILED
            if (method == "get" and PUBLIC.fullmatch(path)) or CHECKS_ITS_OWN_SECRET.fullmatch(path):
                operation["security"] = []
    failure = ErrorBody.model_json_schema(ref_template=_SCHEMAS + "{model}", mode="serialization")
    schemas = failure.pop("$defs") | document["components"]["schemas"] | {"Failure": failure}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    return document | {
        "security": [{"token": []}],
        "components": {"schemas": schemas, "securitySchemes": {"token": _TOKEN}},
    }
