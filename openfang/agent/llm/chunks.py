"""What litellm's chunk builder drops, and a provider wants sent back."""

from collections.abc import Sequence
from typing import Any

from openfang.core.data import Json

_STREAMED_IN_PIECES = ("text", "summary")


def restore_dropped_fields(message: Json, chunks: Sequence[Any]) -> None:
    deltas = [chunk.choices[0].delta for chunk in chunks if chunk.choices]
    _restore_call_fields(message, deltas)
    if details := _reasoning_details(deltas):
        message["reasoning_details"] = details


def _restore_call_fields(message: Json, deltas: Sequence[Any]) -> None:
    """Such as a signature."""
    calls = {call["id"]: call for call in message.get("tool_calls") or []}
    ids: dict[int, str] = {}
    for piece in (piece for delta in deltas for piece in delta.tool_calls or []):
        ids[piece.index] = piece.id or ids.get(piece.index, "")
        if call := calls.get(ids[piece.index]):
            call.update({name: value for name, value in piece.model_dump().items() if not call.get(name)})


def _reasoning_details(deltas: Sequence[Any]) -> list[Json]:
    """OpenRouter's. A text comes in pieces, the last of which has its signature."""
    details: list[Json] = []
    for piece in (piece for delta in deltas for piece in getattr(delta, "reasoning_details", None) or []):
        last = details[-1] if details else {}
        is_same = all(last.get(name) == piece.get(name) for name in ("type", "index"))
        if not is_same or "data" in piece:
            details.append(dict(piece))
            continue
        for name, value in piece.items():
            if value:
                last[name] = (last.get(name) or "") + value if name in _STREAMED_IN_PIECES else value
    return details
