"""The tool with which a model ends its task and says how it went."""

import json
from typing import get_args

from openfang.core.conversation import Ending, Reply
from openfang.core.data import Json
from openfang.core.journal import Claim

NAME = "finish"
SCHEMA: Json = {
    "type": "function",
    "function": {
        "name": NAME,
        "description": "End the task. outcome: changed if you saved, sent or downloaded something; failed if any part "
        "was not done. After other calls in one reply, give shows: words that the last result must hold, or the "
        "task goes on.",
        "parameters": {
            "type": "object",
            "properties": {
                "outcome": {"type": "string", "enum": list(get_args(Claim))},
                "answer": {"type": "string"},
                "shows": {"type": "string"},
            },
            "required": ["outcome", "answer"],
        },
    },
}


def as_answer(reply: Reply) -> Reply:
    """A `finish` beside other calls is set apart: the model has not seen what came of them."""
    others = [call for call in reply.calls if call.name != NAME]
    if others or not reply.calls:
        return reply.model_copy(update={"calls": others, "ending": _ending_of(reply)})
    arguments = reply.calls[0].arguments
    answer, claim = arguments.get("answer") or reply.text, arguments.get("outcome")
    return Reply(
        text=answer.strip() if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False),
        claim=claim if claim in get_args(Claim) else None,
        failed=claim == "failed",
        is_cut_off=reply.is_cut_off,
        provider_fields=reply.provider_fields,
    )


def _ending_of(reply: Reply) -> Ending | None:
    """Only a change can be told beforehand. An answer to a question must be read first."""
    said = next((call.arguments for call in reply.calls if call.name == NAME), None)
    if said is None or reply.is_cut_off:
        return None
    shows = str(said.get("shows") or "") if said.get("outcome") == "changed" else ""
    return Ending(answer=str(said.get("answer") or reply.text).strip(), shows=shows)
