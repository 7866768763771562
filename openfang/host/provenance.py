"""Pages can give orders to a model. These rules keep such orders from lasting, and from leaking what is remembered."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import unquote_plus

from openfang.core.answers import is_go_on, is_yes
from openfang.core.hosts import host_of, is_listed, site_of
from openfang.core.secrets import find_secrets
from openfang.core.urls import hosts_in
from openfang.core.words import tokens

_ASKS_FOR_SCHEDULE = re.compile(
    r"\b(?:schedul\w*|cron|every|each (?:day|morning|evening|night|week|month|hour)|daily|hourly|weekly|monthly"
    r"|nightly|weekdays"
    r"|tomorrow|tonight|remind|watch\w*|monitor\w*|track\w*|alerts?|keep an eye"
    r"|(?:tell|alert|notify) me (?:when|if)|let me know (?:when|if)"
    r"|in \d+ (?:minute|hour|day)s?|at \d{1,2}(?::\d\d| ?[ap]m)|täglich|jede[nr]?|chaque|tous les|cada|todos"
    r"|ogni|elke|codziennie"
    r"|кажд\w+|ежедневно|her gün)\b|毎|每|매일|매주",
    re.I,
)
_ASKS_TO_REMEMBER = re.compile(r"\b(?:remember|memori[sz]e|from now on|my new|I (?:have )?moved)\b", re.I)
_EMAIL = re.compile(r"\S+@\S+")
_NAMES_A_PLACE = re.compile(
    r"(?i:\b(?:to|into|on|at|for|open|visit) "
    r"(?!(?:here|there|it|me|with|as|using|(?:the|this|that|my) (?:site|page|shop|store|form|account))\b))"
    r"|(?i:\b(?:my|the) (?!new\b)\w+ (?:password|account|login))"
    r"|(?<=\w )(?!I\b)[A-Z]"
)
_SHORTEST_PERSONAL = 5  # a shoe size identifies nobody


def asked_for_schedule(user_words: Iterable[str]) -> bool:
    return any(_ASKS_FOR_SCHEDULE.search(words) for words in user_words)


def asked_to_change(key: str, value: str, user_words: Iterable[str]) -> bool:
    """A message gives this value for this fact. A page could also pick any word that the user happened to write."""
    for words in user_words:
        if value.casefold() not in words.casefold() or is_yes(words) or is_go_on(words):
            continue
        is_whole_answer = tokens(value) == tokens(words)
        if is_whole_answer or set(tokens(key)) & set(tokens(words)) or _ASKS_TO_REMEMBER.search(words):
            return True
    return False


def user_named(url: str, named_hosts: Iterable[str], user_words: Iterable[str]) -> bool:
    """By its address, or by its name: "Best Buy" names bestbuy.com."""
    if is_listed(host_of(url), named_hosts):
        return True
    name = site_of(url).partition(".")[0].replace("-", "")
    for words in user_words:
        for named in re.findall(
            r"\b(?i:on|at|from|to|open|search|visit|and) ((?:[\w'-]+ ?){1,3})|\b((?:[A-Z][\w'-]* ?){1,3})", words
        ):
            parts = tokens("".join(named))
            if any(name == "".join(parts[:length]) for length in (1, 2, 3)):
                return True
    return False


def is_about_page(message: str, url: str) -> bool:
    """The message names this page's site or no place at all. In doubt it is about another, where a secret is safer."""
    for secret in find_secrets(message):
        message = message.replace(secret.value, "")
    message = _EMAIL.sub("", message)
    if hosts := hosts_in(message):
        return is_listed(host_of(url), hosts)
    return user_named(url, (), [message]) or not _NAMES_A_PLACE.search(message)


def remembered_in(text: str, remembered: Mapping[str, str], user_words: Iterable[str]) -> list[str]:
    """The keys of remembered facts that this text gives away, less those that the user wrote in this chat."""

    def squeezed(value: str) -> str:
        return "".join(tokens(value))

    sent, said = squeezed(unquote_plus(text)), squeezed(" ".join(user_words))
    return [
        key
        for key, value in remembered.items()
        if len(fact := squeezed(value)) >= _SHORTEST_PERSONAL and fact in sent and fact not in said
    ]
