"""The size of request that either port takes."""

from starlette.datastructures import Headers

MAX_BODY_BYTES = 2_000_000


def size_refusal(headers: Headers) -> tuple[int, str] | None:
    if "transfer-encoding" in headers:
        return 411, "Send the body with a Content-Length."
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return 413, f"The body is larger than {MAX_BODY_BYTES:,} bytes."
    return None
