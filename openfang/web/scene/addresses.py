"""Whether two spellings are one postal address."""

import re

from openfang.web.scene.matching import mentions, tokens

_SURE_PARTS = {"address-line1": "street", "postal-code": "postcode", "address-level2": "city"}
_PHONE_OR_EMAIL = re.compile(r"\S+@\S+|(?:^|, )\+?\(?\d[\d ()./-]{8,}\d(?=$|,)")
_STATE_CODE = re.compile(r"\b[A-Z]{2,3}\b")


def parts_missing_from(shown: str, address: dict[str, str]) -> list[str]:
    """Of an address that is given by kind. States and countries are left out, because shops translate them."""
    return [
        f'{name} "{address[kind]}"'
        for kind, name in _SURE_PARTS.items()
        if address.get(kind) and not _holds(shown, address[kind])
    ]


def is_same_address(first: str | None, second: str | None) -> bool:
    """A page's fields and its summary differ: "Illinois" or "IL", with a phone or not."""
    if first == second or first is None or second is None:
        return first == second
    first, second = _PHONE_OR_EMAIL.sub("", first), _PHONE_OR_EMAIL.sub("", second)
    return _words(first, beside=second) == _words(second, beside=first)


def names_abbreviated_as(code: str) -> list[str]:
    """The countries and states, anywhere, that have this code."""
    if not _STATE_CODE.fullmatch(code):
        return []
    import pycountry  # slow to load, and few orders need it

    states = [state.name for state in pycountry.subdivisions if state.code.endswith(f"-{code}")]
    return states + [country.name for country in pycountry.countries if code in (country.alpha_2, country.alpha_3)]


def _words(address: str, *, beside: str) -> set[str]:
    """With each abbreviation written out as the other address has it."""

    def written_out(code: re.Match[str]) -> str:
        return next((name for name in names_abbreviated_as(code[0]) if mentions(beside, name)), code[0])

    return set(tokens(_STATE_CODE.sub(written_out, address)))


def _holds(shown: str, part: str) -> bool:
    """A shop may write "St" for "Street", and a postcode with or without its space."""
    if mentions(shown, part) or "".join(tokens(part)) in _runs_of_two(shown):
        return True
    *number_and_name, _kind = part.split()
    return len(number_and_name) >= 2 and mentions(shown, " ".join(number_and_name))


def _runs_of_two(text: str) -> set[str]:
    words = text.replace(",", " ").split()
    return {"".join(tokens(" ".join(words[start : start + count]))) for start in range(len(words)) for count in (1, 2)}
