"""What a page's address says that it is."""

import re
from urllib.parse import parse_qsl, urlsplit

from openfang.core.words import spell_out, tokens
from openfang.web.scene import terms
from openfang.web.scene.lexicon import meanings

# Many shops have one script, and name the page in its query.
_ROUTE_KEYS = frozenset({"route", "page", "main_page", "controller", "view", "dispatch", "_a", "rt", "cl"})
_LANGUAGE_KEYS = frozenset({"language", "lang", "locale"})
_SCRIPT_ENDING = re.compile(r"\.(?:php|html?|aspx?|jsp|do)$")
_FILLER_STEPS = ("", "index", "view")
_LONGEST_PATH_STEP = 16  # a longer one is the title of a product or an article


def route_of(url: str) -> str:
    """Its path, followed by the page that its query names."""
    return "/".join([urlsplit(url).path, *_pages_in_query(url)])


def has_arguments(url: str) -> bool:
    return any(key.lower() not in _ROUTE_KEYS | _LANGUAGE_KEYS for key, _ in parse_qsl(urlsplit(url).query))


def is_checkout_address(url: str) -> bool:
    """True for /checkout and ?route=checkout/pay, and false for /checkout/cart and an article about checking out."""
    steps = [meanings("controls", step) for step in _steps(url)]
    is_cart = any("adds" in said or said.get("routine") in ("cart", "basket") for said in steps)
    return any("checkout" in said for said in steps) and not is_cart


def is_cart_address(url: str) -> bool:
    steps = [*_steps(url), *filter(None, urlsplit(url).fragment.strip("!").split("/"))]
    return bool(steps) and terms.THE_CART.found_in(steps[-1]) and terms.CART.found_in(steps[-1].split()[-1])


def _pages_in_query(url: str) -> list[str]:
    return [value for key, value in parse_qsl(urlsplit(url).query) if key.lower() in _ROUTE_KEYS]


def _steps(url: str) -> list[str]:
    """Each part of its route, as words."""
    in_path = [_SCRIPT_ENDING.sub("", step) for step in urlsplit(url).path.split("/")]
    steps = [step if len(step) <= _LONGEST_PATH_STEP else "title" for step in in_path]
    steps += [step for page in _pages_in_query(url) for step in page.split("/")]
    return [" ".join(tokens(spell_out(step))) or "-" for step in steps if step not in _FILLER_STEPS]
