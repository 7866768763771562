"""What a failed model request means: whether to try again, when, and what to tell the user."""

import email.utils
import re
from dataclasses import dataclass

from openfang.agent.choice import ModelChoice
from openfang.core.data import now
from openfang.core.text import one_line

_TOO_LONG = re.compile(r"context (?:window|length|size)|prompt is too long|too many tokens", re.IGNORECASE)
_NO_TOOLS = re.compile(r"not support tools|requires --(?:jinja|enable-auto-tool-choice)", re.IGNORECASE)
_UNREACHABLE = re.compile(r"connection error|cannot connect|connection refused|name resolution", re.IGNORECASE)
_LIBRARY_PREFIX = re.compile(r"^(?:[\w.]*(?:Error|Exception)\w*(?::| -) )+")


class NoCompletion(Exception):
    """The endpoint answered 200 with something that is not a completion."""


class CutShort(Exception):
    """The stream ended before the model did."""


@dataclass(frozen=True)
class Failure:
    message: str
    attempts: int = 1  # how many requests in all are worth making
    retry_after: float | None = None
    too_long: bool = False
    takes_no_tools: bool = False


def diagnose(error: Exception, choice: ModelChoice, key_name: str) -> Failure:
    model, where = choice.name, choice.base_url or "the provider"
    status = getattr(error, "status_code", None)
    detail = one_line(_LIBRARY_PREFIX.sub("", str(error)), 160).rstrip(".")
    suffix = "" if not choice.base_url or where.rstrip("/").endswith("/v1") else " It may need /v1 at its end."
    if isinstance(error, NoCompletion):
        return Failure(f"The reply from {where} is no completion. Check the base URL.{suffix}", 1 if suffix else 3)
    if _TOO_LONG.search(str(error)):
        fix = "Give the model a larger window, or set default_model.context_window."
        return Failure(f"The prompt does not fit the window of {model}. {fix}", 4, 0, too_long=True)
    if _NO_TOOLS.search(str(error)):  # as Ollama, llama.cpp and vLLM say it
        return Failure(f"{model} refused the request: {detail}.", 2, 0, takes_no_tools=True)
    if status in (401, 403) or re.search(r"api.?key|credentials", detail, re.IGNORECASE):
        return Failure(f"{model} refused the API key, or got none. Set {key_name} to a valid key.")
    if status == 404:
        return Failure(f"{where} has no model {model}. Check OPENFANG_MODEL or default_model.model.{suffix}")
    if status == 402 or ("quota" in detail and "billing" in str(error)):
        return Failure(f"The account behind {key_name} has no credit left. Top it up, or choose another model.")
    if status == 429:
        return Failure(f"{model} is rate-limited. Try later, or set [fallback_model].", 5, _retry_after(error))
    if status == 408 or isinstance(error, TimeoutError):
        return Failure(f"{model} did not answer in time. Raise default_model.timeout_seconds if it is slow.", 2)
    if _UNREACHABLE.search(str(error)):
        return Failure(f"Cannot reach {where} for {model}. Start the server, or check the URL and the network.", 3)
    if isinstance(status, int) and 400 <= status < 500:
        return Failure(f"{model} refused the request: {detail}. Check that it supports tool calls.")
    return Failure(f"{model} failed: {detail}. Try later, or set [fallback_model].", 4, _retry_after(error))


def _retry_after(error: Exception) -> float | None:
    value = (getattr(error, "litellm_response_headers", None) or {}).get("retry-after", "")
    try:
        if re.fullmatch(r"[\d.]+", value):
            return float(value)
        return max(0, (email.utils.parsedate_to_datetime(value) - now()).total_seconds())
    except (ValueError, TypeError):
        return None
