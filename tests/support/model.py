"""An OpenAI-compatible endpoint on loopback that answers from a script."""

import json
import re
import uuid

from tests.support.site import Response, Site


def call(name, **arguments):
    return {"name": name, "arguments": json.dumps(arguments)}


def ref_of(request, words):
    """The ref of the latest outline line that holds these words."""
    text = "\n".join(str(message.get("content")) for message in request["messages"])
    return re.findall(rf"{re.escape(words)}[^\n]*?\[ref=(\w+)\]", text)[-1]


def stream(deltas, finish="stop", usage=(700, 20)):
    head = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "stand-in"}
    chunks = [{**head, "choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    if finish:
        tokens = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
        chunks += [
            {**head, "choices": [{"index": 0, "delta": {}, "finish_reason": finish}]},
            {**head, "choices": [], "usage": tokens},
        ]
    body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + ("data: [DONE]\n\n" if finish else "")
    return Response(body, content_type="text/event-stream")


def failure(status, message="no", headers=None):
    return Response(json.dumps({"error": {"message": message}}), status, headers or {}, "application/json")


class StandInModel(Site):
    """Each entry of `script` answers one request: text, a call, a list of calls, a Response, or a function of the
    request that gives one of those. The last entry answers all that come after it."""

    def __init__(self):
        super().__init__()
        self.script = []
        self.add("/v1/chat/completions", self._answer)
        self.add("/v1/models", {"data": [{"id": "stand-in"}]})
        self.env = {
            "OPENFANG_MODEL": "openai/stand-in",
            "OPENFANG_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": "test-key",
        }

    @property
    def asked(self):
        return [request.json for request in self.received("/v1/chat/completions")]

    def _answer(self, request):
        answer = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        answer = answer(request.json) if callable(answer) else answer
        if isinstance(answer, Response):
            return answer
        if isinstance(answer, str):
            return stream([{"role": "assistant", "content": answer[:5]}, {"content": answer[5:]}])
        deltas = []
        for index, one in enumerate(answer if isinstance(answer, list) else [answer]):
            extra = {key: value for key, value in one.items() if key not in ("name", "arguments")}
            first = {
                "id": f"call_{uuid.uuid4().hex[:8]}",
                "type": "function",
                "function": {"name": one["name"], "arguments": one["arguments"][:4]},
            }
            deltas += [
                {"tool_calls": [{"index": index, **first, **extra}]},
                {"tool_calls": [{"index": index, "function": {"arguments": one["arguments"][4:]}}]},
            ]
        return stream(deltas, "tool_calls")
