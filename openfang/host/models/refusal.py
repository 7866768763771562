"""A provider's own answer to a failed request. litellm rewrites its status by the words in it."""

import contextlib
import email.utils
import json
import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from openfang.core.data import Json, now

_LIBRARY_PREFIX = re.compile(r"^(?:[\w.]*(?:Error|Exception)\w*(?::| -) )+")


@dataclass(frozen=True)
class ProviderRefusal:
    status: int | None
    message: str
    error: Json = field(default_factory=dict)  # the body's account of it
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def codes(self) -> set[str]:
        """Every provider has its own field for the kind of error."""
        fields = [self.error.get(name) for name in ("code", "type", "status")]
        fields += [detail.get("reason") for detail in self.details("ErrorInfo")]
        fields.append(self.headers.get("x-amzn-errortype", "").partition(":")[0])
        return {each for each in fields if each and isinstance(each, str)}

    def details(self, kind: str) -> list[Json]:
        """Google's."""
        listed = self.error.get("details")
        found = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        return [each for each in found if str(each.get("@type")).endswith(kind)]

    @property
    def retry_after(self) -> float | None:
        delays = (str(detail.get("retryDelay")).removesuffix("s") for detail in self.details("RetryInfo"))
        value = self.headers.get("retry-after") or next(delays, "")
        try:
            if re.fullmatch(r"[\d.]+", value):
                return float(value)
            return max(0, (email.utils.parsedate_to_datetime(value) - now()).total_seconds())
        except (ValueError, TypeError):
            return None


def causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def refusal_in(error: Exception) -> ProviderRefusal:
    """From the innermost error that has a status."""
    chain: list[Any] = list(causes(error))
    words = _LIBRARY_PREFIX.sub("", str(error))
    for cause in reversed(chain):
        response = getattr(cause, "response", None)
        if isinstance(status := getattr(response, "status_code", None) or getattr(cause, "status_code", None), int):
            account = next(filter(None, map(_account, reversed(chain))), {})
            headers = getattr(response, "headers", None) or getattr(error, "litellm_response_headers", None) or {}
            plain = {name.lower(): value for name, value in headers.items()}
            return ProviderRefusal(status, str(account.get("message") or words), account, plain)
    return ProviderRefusal(None, words)


def _account(cause: Any) -> Json:
    for place in ("response.content", "body", "message"):
        with contextlib.suppress(Exception):  # each route keeps the body elsewhere, and an unread stream raises
            body = operator.attrgetter(place)(cause)
            body = json.loads(body) if isinstance(body, str | bytes) else body
            body = body[0] if isinstance(body, list) else body
            account = body.get("error") or body
            return dict(account) if isinstance(account, dict) else {**body, "message": account}
    return {}
