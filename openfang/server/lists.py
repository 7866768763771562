"""A list that is cut at its `limit` says so, in a header."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from fastapi import Query, Response

MAX_LISTED = 100_000
MORE_HEADER = "X-OpenFang-More"

T = TypeVar("T")
Limit = Annotated[int, Query(ge=1, le=MAX_LISTED, description=f"If there are more, the answer has {MORE_HEADER}.")]


def first(limit: int, found: Sequence[T], response: Response) -> list[T]:
    """`found` was asked for with a limit that is one higher."""
    if len(found) > limit:
        response.headers[MORE_HEADER] = "true"
    return list(found[:limit])
