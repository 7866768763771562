"""The sites that a request names."""

import re
from typing import NamedTuple

from openfang.core.currencies import CURRENCY_SYMBOL
from openfang.core.urls import is_address
from openfang.web.commands.names import is_grammar, plain, refusal_of
from openfang.web.commands.phrase import GAP, ShoppingPhrase
from openfang.web.commands.vocabulary import COLOURS, GRAMMAR, THIS_SITE, TIMES, unquoted

# After a person's details, only an address is surely a site.
LATE_SITE = re.compile(r"(?i) (?:on|at|from) ((?:https?://\S+)|[\w.-]+(?:\.[a-z]{2,}|:\d+)(?:/\S*)?)$")

_MAX_SITE_WORDS = 3
_PREPOSITION = re.compile(r"(?i)(?<![\w-])(?:on|at|from|in|across|between|using|via):? ")
_NOT_A_SITE = re.compile(
    rf"(?i)(?:stock|clearance|special|list|results?|basket|bag|colou?r|x?\d+(?:[ap]m)?|with|for|sort|top|home|work"
    rf"|amazon prime|prime|credit|dvd|vinyl|cd|blu-ray|(?:{COLOURS})$)(?![\w.:-])|{CURRENCY_SYMBOL}|\("
)
_BETWEEN_SITES = re.compile(r"(?i)(?:,? (?P<last>and|or|&|vs\.?|versus)|,) (?:(?:on|at) )?")
_AROUND_A_SITE = re.compile(r"(?i)^the (?:(?:web ?)?(?:site|page) )?|(?:['’]s)? (?:web ?site|site|home ?page)$")


class _SiteList(NamedTuple):
    names: list[str]
    start: int
    end: int


def take_sites(phrase: ShoppingPhrase) -> list[str]:
    """Cuts out and returns the sites: "on Amazon, Best Buy and apple.com", or bare addresses."""
    phrase.take(rf"(?:on|at|from|in) (?:{THIS_SITE})")
    lists = [_sites_after(phrase, preposition) for preposition in _PREPOSITION.finditer(phrase.text)]
    if lists := [each for each in lists if each.names]:
        # Of "Attack on Titan on Amazon" the last is the site; "on A and on B" are one list.
        likeliest = max(lists, key=lambda each: (any(map(is_address, each.names)), each.end))
        phrase.cut(likeliest.start, likeliest.end)
        return [phrase.spelled(name) for name in likeliest.names]
    addresses = [word for word in re.split(r"[,;]?\s+", phrase.text) if is_whole_address(word)]
    for address in addresses:
        phrase.take(rf"(?:and )?{re.escape(address)}")
    return addresses


def take_one_site(phrase: ShoppingPhrase) -> str:
    site, *others = take_sites(phrase) or [""]
    if others:
        raise refusal_of(f"and {others[0]}")
    return site


def site_named(text: str) -> str | None:
    """The site, if these words are an address or a short name and nothing more."""
    if unquoted(text) != text:
        return unquoted(text)
    site = _AROUND_A_SITE.sub("", text)
    words = site.split()
    if len(words) == 1 and (is_address(site) or "://" in site):
        return site
    is_short_name = 0 < len(words) <= _MAX_SITE_WORDS and all(re.fullmatch(r"[\w&'’.-]+", word) for word in words)
    if not is_short_name:
        return None
    if len(words) > 1 and any(map(is_address, words)):
        return None
    return site if site.lower() == "best buy" or not any(map(is_grammar, words)) else None


def is_whole_address(word: str) -> bool:
    """Whether a word is surely an address even with no "on" before it. "Node.js" is not."""
    return is_address(word) and bool(re.search(r"://|[a-z.]{4}:\d+$|^www\.|\.(?:com|org|net|example)\b|/|\.\d+:", word))


def is_page_address(site: str) -> bool:
    """Whether this is the address of one page, and not of a whole site."""
    return is_address(site) and bool(re.search(r"[^/]/[^/]", site))


def _sites_after(phrase: ShoppingPhrase, preposition: re.Match[str]) -> _SiteList:
    names: list[str] = []
    found = _SiteList([], preposition.start(), preposition.end())
    position, ends_a_list = preposition.end(), True
    while site := _site_at(phrase, position):
        # "in" more often leads to a size or a colour.
        if preposition[0].lower() == "in " and not (is_address(site) or site.endswith(("shop", "store"))):
            break
        names.append(_AROUND_A_SITE.sub("", site))
        end = position + len(site)
        if ends_a_list or is_address(site):  # "on Etsy, handmade" is no list of sites
            found = _SiteList(names.copy(), preposition.start(), end)
        if not (joint := _BETWEEN_SITES.match(phrase.text, end)):
            break
        position, ends_a_list = joint.end(), bool(joint["last"]) or phrase.text[joint.end() :][:1].isupper()
    return found


def _site_at(phrase: ShoppingPhrase, position: int) -> str | None:
    """The address or the name that begins here."""
    text = re.split(rf"[,;{GAP}]|[.:?!] ", phrase.text[position:])[0].strip()
    if not text:
        return None
    if is_address(address := phrase.text[position:].split()[0].rstrip(".:,;?")):
        return address
    if chain := re.match(r"(?i)best buy\b", text):
        return chain[0]
    article = "the " if text.startswith("the ") else ""
    words: list[str] = []
    for word in text.removeprefix(article).split()[:_MAX_SITE_WORDS]:
        if _ends_a_site_name(word):
            break
        words.append(word)
    name = " ".join(words)
    if not name or _NOT_A_SITE.match(name) or plain(name) in GRAMMAR:
        return None
    if not words[0].islower():
        return article + re.split(r" (?=[a-z])(?!(?:shop|store|site|website)\b)", name)[0]
    return article + name if phrase.is_site(name) else None


def _ends_a_site_name(word: str) -> bool:
    if is_grammar(word) or plain(word) in TIMES:
        return True
    return word in ("with", "for", "&") or bool(re.match(r"x?\d+$|\W", word))
