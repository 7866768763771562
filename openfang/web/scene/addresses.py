"""Whether two spellings are one postal address."""

import re
from typing import NamedTuple

from openfang.core.matching import mentions, words_and_numbers

_SURE_PARTS = {"address-line1": "street", "postal-code": "postcode", "address-level2": "city"}
_PHONE_OR_EMAIL = re.compile(r"\S+@\S+|(?:^|, )\+?\(?\d[\d ()./-]{8,}\d(?=$|,)")
_STATE_CODE = re.compile(r"\b[A-Z]{2,3}\b")


class _Region(NamedTuple):
    name: str
    code: str
    country: str

    def is_named_in(self, text: str, *, by_code: bool = True) -> bool:
        has_name = re.search(rf"\b{re.escape(self.name)}\b", text, re.IGNORECASE) is not None
        return has_name or (by_code and self.code in _STATE_CODE.findall(text))


def parts_missing_from(shown: str, address: dict[str, str]) -> list[str]:
    """Name the street, postcode or city that `shown` lacks. A shop may leave out or translate a state or country."""
    return [
        f'{name} "{address[kind]}"'
        for kind, name in _SURE_PARTS.items()
        if address.get(kind) and not _holds(shown, address[kind])
    ]


def other_region_in(shown: str, address: dict[str, str]) -> str | None:
    """A state or a country that the shown address names in place of the one that is given."""
    if not address.keys() & {"address-level1", "country"}:
        return None
    import pycountry  # slow to load, and few orders need it

    countries = [_Region(each.name, each.alpha_2, "") for each in pycountry.countries]
    states = [_Region(each.name, each.code.partition("-")[2], each.country_code) for each in pycountry.subdivisions]
    city = re.escape(address.get("address-level2") or address.get("address-line1", ""))
    after_city = re.split(city, shown, maxsplit=1, flags=re.IGNORECASE)[-1]  # "Virginia Street" is no state
    for kind, regions in (("address-level1", states), ("country", countries)):
        said = address.get(kind, "").casefold()
        given = [region for region in regions if said in (region.name.casefold(), region.code.casefold())]
        if given and not any(region.is_named_in(after_city) for region in given):
            lands = {region.country for region in given}
            rivals = [region for region in regions if region.country in lands]
            # A country's code may be a state's too, as with "CA".
            named = (each for each in rivals if each.is_named_in(after_city, by_code=kind != "country"))
            if rival := next(named, None):
                return rival.name
    return None


def is_same_address(first: str | None, second: str | None) -> bool:
    """Whether they differ only as a page's fields and its summary do: "Illinois" or "IL", with a phone or not."""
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
    """Return the address's words, with each abbreviation written out as the other address has it."""

    def written_out(code: re.Match[str]) -> str:
        return next((name for name in names_abbreviated_as(code[0]) if mentions(beside, name)), code[0])

    return set(words_and_numbers(_STATE_CODE.sub(written_out, address)))


def _holds(shown: str, part: str) -> bool:
    """Whether `shown` has this part. A shop may write "St" for "Street", and a postcode without its space."""
    if mentions(shown, part) or "".join(words_and_numbers(part)) in _runs_of_two(shown):
        return True
    *number_and_name, _kind = part.split()
    return len(number_and_name) >= 2 and mentions(shown, " ".join(number_and_name))


def _runs_of_two(text: str) -> set[str]:
    words = text.replace(",", " ").split()
    return {
        "".join(words_and_numbers(" ".join(words[start : start + count])))
        for start in range(len(words))
        for count in (1, 2)
    }
