"""The tool with which a model ends its task and says how it went."""

import json
from typing import get_args

from openfang.core.conversation import Reply
from openfang.core.data import Json
from openfang.core.journal import Claim

NAME = "finish"
SCHEMA: Json = {
    "type": "function",
    "function": {
        "name": NAME,
        "description": "End the task. outcome: changed if you saved, sent or downloaded something.",
        "parameters": {
            "type": "object",
            "properties": {"outcome": {"type": "string", "enum": list(get_args(Claim))}, "answer": {"type": "string"}},
            "required": ["outcome", "answer"],
        },
    },
}


def as_answer(reply: Reply) -> Reply:
    """A `finish` beside other calls is left out: the model has not seen what came of them."""
    others = [call for call in reply.calls if call.name != NAME]
    if others or not reply.calls:
        return reply.model_copy(update={"calls": others})
    arguments = reply.calls[0].arguments
    answer, claim = arguments.get("answer") or reply.text, arguments.get("outcome")
    return Reply(
        text=answer.strip() if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False),
        claim=claim if claim in get_args(Claim) else None,
        failed=claim == "failed",
        is_cut_off=reply.is_cut_off,
        provider_fields=reply.provider_fields,
    )
