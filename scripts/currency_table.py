"""Writes openfang/core/currencies.json from Babel's copy of the Unicode CLDR.

    python scripts/currency_table.py

Babel needs seconds to load every country's signs, so the product reads this extract. Run it after upgrading Babel.
"""

import json
import unicodedata
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.core import get_cldr_version, get_global, parse_locale
from babel.localedata import locale_identifiers
from babel.numbers import get_currency_precision, get_currency_symbol, get_territory_currencies

TARGET = Path(__file__).parents[1] / "openfang/core/currencies.json"


def currencies_by_country() -> dict[str, list[str]]:
    in_use = {country: get_territory_currencies(country) for country in sorted(get_global("territory_currencies"))}
    return {country: codes for country, codes in in_use.items() if codes}


def likely_country(language: str) -> str:
    return parse_locale(get_global("likely_subtags").get(language, language))[1] or ""


def signs_of(code: str, countries: list[str]) -> list[str]:
    """As it is written in English, and in each country that pays in it."""
    signs = {get_currency_symbol(code, "en")}
    for country in countries:
        for name in (f"und_{country}", f"en_{country}"):
            try:
                signs.add(get_currency_symbol(code, Locale.parse(name)))
            except UnknownLocaleError:
                continue  # the CLDR does not cover that language there
    tidied = {unicodedata.normalize("NFKC", sign).strip("\u200b\u200e\u200f").removesuffix(".") for sign in signs}
    return sorted(tidied - {"", code})


def build_table() -> dict[str, object]:
    by_country = currencies_by_country()
    codes = sorted({code for in_use in by_country.values() for code in in_use})
    languages = sorted(name for name in locale_identifiers() if len(name) == 2)
    english = {code: get_currency_symbol(code, "en") for code in codes}
    return {
        "source": f"Unicode CLDR {get_cldr_version()} (Unicode-3.0), by scripts/currency_table.py",
        "signs": {code: signs_of(code, [each for each in by_country if code in by_country[each]]) for code in codes},
        "prefixes": {code: sign for code, sign in english.items() if len(sign) == 1},
        "without_cents": [code for code in codes if get_currency_precision(code) == 0],
        "by_country": {country.lower(): in_use[0] for country, in_use in by_country.items()},
        "by_language": {
            name: by_country[likely_country(name)][0] for name in languages if likely_country(name) in by_country
        },
    }


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(part, ensure_ascii=False)}" for name, part in build_table().items()]
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
