"""A stand-in for the model providers, reached through litellm's real routes.

It follows their documents and their users' reports. It has never been held against the services.
"""

import json

from tests.support.providers import replies, rules
from tests.support.site import Response, Site

# The model, and the path of its base URL.
PROVIDERS = {
    "anthropic": ("anthropic/claude-sonnet-5-5", "/anthropic"),
    "bedrock": ("bedrock/us.anthropic.claude-sonnet-5-5", "/bedrock"),
    "deepseek": ("deepseek/deepseek-flash", "/deepseek/v1"),
    "gemini": ("gemini/gemini-flash-latest", "/gemini/v1beta"),
    "groq": ("groq/openai/gpt-oss-120b", "/groq/v1"),
    "mistral": ("mistral/mistral-large-latest", "/mistral/v1"),
    "ollama": ("ollama/qwen3", "/ollama"),
    "openai": ("openai/gpt-4o-mini", "/openai/v1"),
    "openai responses": ("openai/responses/gpt-5.4-mini", "/responses/v1"),
    "openrouter": ("openrouter/openrouter/auto", "/openrouter/v1"),
    "xai": ("xai/grok-4.7", "/xai/v1"),
}
KEY = "made-up-key-123456"


def refusal(status, body, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(json.dumps(body), status, headers, "application/json")


class _EveryPath(dict):
    def __init__(self, answer):
        self._answer = answer

    def get(self, _path, _default):
        return self._answer


class Providers(Site):
    """Each entry of `script` answers one request: a text, a list of (tool, arguments), or a Response.

    `objection` may give a Response for a request's body, which then takes no entry. A request that breaks one of its
    provider's rules gets a 400, and the rule goes into `broken`.
    """

    def __init__(self):
        super().__init__()
        self.routes = _EveryPath(self._answer)
        self.script, self.asked, self.broken = [], [], []
        self.objection = lambda _body: None
        self.ollama_capabilities = ["completion", "tools", "thinking"]

    def env(self, provider):
        model, path = PROVIDERS[provider]
        key_name = f"{model.partition('/')[0].upper()}_API_KEY"
        return {"OPENFANG_MODEL": model, "OPENFANG_BASE_URL": self.url + path, key_name: KEY}

    def _answer(self, request):
        if request.path.endswith("/api/show"):
            return {"template": "{{ .Tools }} tools", "capabilities": self.ollama_capabilities, "model_info": {}}
        if request.method == "GET":
            return refusal(404, {"error": "not found"})
        provider, body = request.path.split("/")[1], request.json
        self.asked.append(body)
        if objection := self.objection(body):
            return objection
        if broken := next(rules.broken_by(provider, body), None):
            self.broken.append(broken)
            return refusal(400, {"error": {"type": "invalid_request_error", "message": broken}})
        turn = self.script.pop(0)
        if isinstance(turn, Response):
            return turn
        text, calls = (turn, []) if isinstance(turn, str) else ("", turn)
        return replies.of(provider)(body, len(self.asked), text, calls)
