"""A product's rating and its number of reviews, from words, labels, class names and bars."""

import re
from collections.abc import Sequence

from openfang.core.counts import NUMBER_WORDS
from openfang.core.data import Data
from openfang.core.matching import words_and_numbers

_NUMBER = r"\d+(?:[.,]\d+)?"
_SCORE = re.compile(rf"(?i)({_NUMBER})\s*(?:out of|/|von|sur|de|su|van|of)\s*(5|10|100)\b(?![./]\d)")
_STARS = re.compile(
    r"(?i)(?<![\d.,])([0-5](?:[.,]\d+)?)[ -]?(?:stars?|sterne?n?|étoiles?|estrellas|[★⭐](?![★☆]))"
    r"|(?:[★⭐]|\brat(?:ed|ing):?)\s*([0-5](?:[.,]\d+)?)(?![\d,]| \d )"
)
_REVIEWS = re.compile(
    r"(?i)(?<![\d.,/])(\d{1,3}(?:[.,]\d{3})+|\d+(?:[.,]\d)?k|\d+)\s*(?:customer |global |product |kunden)?"
    r"(?:reviews?|ratings?|bewertung|rezension|avis|reseñas|opiniones|recensioni|avaliaç|beoordeling)"
)
_COUNT_IN_BRACKETS = re.compile(r"\((\d{1,3}(?:[.,]\d{3})+|\d+(?:[.,]\d)?[kK]|\d+)\)")
_SCORE_WORDS = NUMBER_WORDS[:6]  # "zero" to "five"


class RatingTrace(Data, frozen=True):
    label: str
    names: str
    value: str
    width: str


def rating_in(traces: Sequence[RatingTrace], texts: Sequence[str]) -> float | None:
    """Find a rating out of 5. A figure in words is more exact than one in a class name, so it comes first."""
    for text in [*texts, *(trace.label for trace in traces)]:
        if (score := _SCORE.search(text)) and _number(score[1]) <= int(score[2]):
            return round(_number(score[1]) * 5 / int(score[2]), 2)
        if stars := _STARS.search(text):
            return _number(stars[1] or stars[2])
        if glyphs := re.search("[★☆]{5}", text):
            return glyphs[0].count("★")
    return next(filter(None, map(_drawn_rating, traces)), None)


def _drawn_rating(trace: RatingTrace) -> float | None:
    if figure := re.fullmatch(r"[0-5](?:[.,]\d+)?", trace.value) or re.match(r"[0-5][.,]\d\d?\b", trace.label):
        return _number(figure[0])
    if trace.width:
        return round(float(trace.width[:-1]) / 20, 2)
    if digits := re.search(r"(?i)(?:stars?|rating|rated)(?:[-_]+[a-z]+)?[-_]*([0-5])(?:[-_.]?(\d))?\b", trace.names):
        return float(f"{digits[1]}.{digits[2] or 0}")
    return next((_SCORE_WORDS.index(name) for name in words_and_numbers(trace.names) if name in _SCORE_WORDS), None)


def reviews_in(traces: Sequence[RatingTrace], texts: Sequence[str]) -> int | None:
    labels = [trace.label for trace in traces]
    counts = [_REVIEWS.search(text) for text in [*texts, *labels]]
    counts += [_COUNT_IN_BRACKETS.search(text) for text in [*labels, *(t for t in texts if rating_in([], [t]))]]
    count = next((match[1].lower() for match in counts if match), None)
    if count is None:
        return None
    return round(_number(count[:-1]) * 1000) if count.endswith("k") else int(re.sub(r"\D", "", count))


def _number(text: str) -> float:
    return float(text.replace(",", "."))
