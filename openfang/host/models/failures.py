"""What a failed model request means: whether to try again, when, and what to tell the user.

The status and the body's codes decide. Words count only within a status, where a provider has no code for the case.
"""

import re
from dataclasses import dataclass
from typing import Literal

import httpx

from openfang.core.text import one_line
from openfang.host.models.choice import ModelChoice
from openfang.host.models.keys import ApiKey
from openfang.host.models.refusal import ProviderRefusal, causes, refusal_in

_NO_CREDIT = {"insufficient_quota", "billing_error", "billing_hard_limit_reached", "blocked_api_access"}
_BAD_KEY = {"API_KEY_INVALID", "invalid_api_key", "authentication_error", "UnrecognizedClientException"}
_TOO_LONG = {"context_length_exceeded", "exceed_context_size_error", "request_too_large"}
_NO_MODEL = {"model_not_found", "model_decommissioned", "invalid_model"}
_BAD_CALL = {"tool_use_failed", "output_parse_failed"}  # Groq answers 400 for its own model's slip
_NO_CREDIT_WORDS = re.compile(r"credit balance|usage limits|spending limit|(?:no|any|available) credits", re.IGNORECASE)
_BAD_KEY_WORDS = re.compile(r"api.?key|credentials", re.IGNORECASE)
_TOO_LONG_WORDS = re.compile(
    r"context (?:window|length|size)|(?:prompt|input) is too long|maximum (?:prompt length|number of tokens)",
    re.IGNORECASE,
)
_NO_TOOLS_WORDS = re.compile(r"support tool(?:s| use)|requires --(?:jinja|enable-auto-tool-choice)", re.IGNORECASE)


class NoCompletion(Exception):
    """The endpoint answered 200 with something that is not a completion."""


class CutShort(Exception):
    """The stream ended before the model did."""


@dataclass(frozen=True)
class RequestFailure:
    message: str
    attempts: int = 1  # how many requests in all are worth making
    retry_after: float | None = None
    remedy: Literal["shorter", "tools as text", "plainer"] | None = None  # what may help besides time
    window: int | None = None  # that the provider named
    slowness: int = 1  # how many times the usual wait


def diagnose(error: Exception, choice: ModelChoice, key: ApiKey) -> RequestFailure:
    model, where = choice.name, choice.base_url or "the provider"
    needs_v1 = choice.route.startswith("openai/") and choice.base_url and not where.rstrip("/").endswith("/v1")
    suffix = " It may need /v1 at its end." if needs_v1 else ""
    if isinstance(error, NoCompletion):
        return RequestFailure(
            f"The reply from {where} is no completion. Check the base URL.{suffix}", 1 if suffix else 3
        )
    if any(isinstance(cause, httpx.ConnectError | httpx.ConnectTimeout) for cause in causes(error)):
        return RequestFailure(
            f"Cannot reach {where} for {model}. Start the server, or check the URL and the network.", 3
        )
    refusal = refusal_in(error)
    status, words = refusal.status, refusal.message
    detail = one_line(words.replace(key.value, "…") if key.value and len(key.value) > 8 else words, 200).rstrip(".")
    if status == 408 or any(isinstance(cause, TimeoutError | httpx.TimeoutException) for cause in causes(error)):
        return RequestFailure(f"{model} did not answer in time. Raise default_model.timeout_seconds if it is slow.", 2)
    if status == 402 or refusal.codes & _NO_CREDIT or (status in (400, 403) and _NO_CREDIT_WORDS.search(words)):
        return RequestFailure(
            f"The account behind {key.source} has no credit left. Top it up, or choose another model."
        )
    if status == 429:
        return _throttled(refusal, model)
    if status == 413 or refusal.codes & _TOO_LONG or (status in (400, 422, 500) and _TOO_LONG_WORDS.search(words)):
        return _too_long(refusal, model)
    if status in (400, 404, 500) and _NO_TOOLS_WORDS.search(words):
        return RequestFailure(f"{model} refused the request: {detail}.", 2, 0, "tools as text")
    if status == 401 or refusal.codes & _BAD_KEY or (status in (None, 400, 403, 500) and _BAD_KEY_WORDS.search(words)):
        return RequestFailure(f"{model} {'refused the API key' if key.value else 'needs an API key'}. {key.how_to_set}")
    if status == 403:
        return RequestFailure(f"The account behind {key.source} may not use {model}: {detail}.")
    if status == 404 or refusal.codes & _NO_MODEL:
        fix = f"Check OPENFANG_MODEL or default_model.model.{suffix}"
        return RequestFailure(
            f"{where} has no model {model}. {fix}", remedy="plainer"
        )  # OpenRouter's word for a picture
    if status and 400 <= status < 500 and not refusal.codes & _BAD_CALL:
        return RequestFailure(f"{model} refused the request: {detail}.", remedy="plainer")
    remedy: Literal["plainer"] | None = "plainer" if status == 500 else None
    return RequestFailure(
        f"{model} failed: {detail}. Try later, or set [fallback_model].", 4, refusal.retry_after, remedy
    )


def _throttled(refusal: ProviderRefusal, model: str) -> RequestFailure:
    quotas = [each for detail in refusal.details("QuotaFailure") for each in detail.get("violations") or []]
    if any("PerDay" in str(quota) for quota in quotas):
        return RequestFailure(
            f"{model} has used up its quota for today. Try tomorrow, raise it, or set [fallback_model]."
        )
    message = f"{model} is rate-limited. Try later, or set [fallback_model]."
    return RequestFailure(message, 6, refusal.retry_after, slowness=4)  # the waits outlast a limit per minute


def _too_long(refusal: ProviderRefusal, model: str) -> RequestFailure:
    named = str(refusal.error.get("n_ctx") or "")
    fix = "Give the model a larger window, or set default_model.context_window."
    message = f"The prompt does not fit the window of {model}. {fix}"
    if "rate_limit_exceeded" in refusal.codes:  # Groq holds one request against the tokens of a minute
        named = refusal.headers.get("x-ratelimit-limit-tokens", "")
        message = f"One request is more than your plan allows {model} in a minute. Raise it, or choose another model."
    return RequestFailure(message, 6, 0, "shorter", int(named) if named.isdecimal() else None)
