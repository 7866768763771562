"""Clauses that list schedules or stop one, and finding the one that is meant."""

import re

from openfang.core.data import Json
from openfang.core.matching import mentions
from openfang.core.text import markdown_text
from openfang.web.commands.command import CannotPlan, Command, Described
from openfang.web.commands.phrase import IsSite, ShoppingPhrase
from openfang.web.commands.places import take_sites

_ONE = r"(?:schedule|(?:price )?(?:watch|alert)|cron job|scheduled \w+)"
_SEVERAL = r"(?:schedules?|(?:price )?(?:watches|alerts)|cron jobs|scheduled \w+)"
_STOP = r"(?:stop|cancel|delete|remove|end|drop)"
_LISTINGS = (
    rf"(?:(?:show|list|get|give|tell|view|check|what are)(?: me)? )?(?:(?:my|the|all|of|active|current) )*{_SEVERAL}",
    rf"(?:what|which) {_SEVERAL} (?:do i have|have i(?: got)?|are (?:there|running|active|set))(?: set| running)?",
    r"what(?: is| have i|['’]s) scheduled|what (?:am i|are you) (?:watching|tracking|monitoring)(?: for me)?",
)
_BY_ID = re.compile(rf"(?i){_STOP} (?:my |the )?{_ONE} #?(?P<id>(?=[a-f]*\d)[\da-f]+|[a-f]{{8}})")
_BY_NAME = (
    r"(?:(?:stop|quit) (?:watching|tracking|monitoring|checking)|unwatch)(?: (?:for )?(?P<name>.+))?",
    rf"{_STOP} (?:my|the|that|this) {_ONE}(?: (?:for|on|of|about) (?P<name>.+))?",
    r"(?:stop|cancel|delete|end) (?P<name>.+?) (?:price )?(?-i:watch|alert|schedule)",
    r"(?:remove|drop) (?P<name>.+?) (?:price watch|(?:price )?alert|schedule)",
)


def parse_watches(clause: str, is_site: IsSite) -> list[Command] | None:
    if any(re.fullmatch(pattern, clause, re.IGNORECASE) for pattern in _LISTINGS):
        return [Command("schedule_list")]
    if match := _BY_ID.fullmatch(clause):
        return [Command("schedule_delete", {"id": match["id"]})]
    for pattern in _BY_NAME:
        if match := re.fullmatch(pattern, clause, re.IGNORECASE):
            return [Command("schedule_delete", pick=Described(_words_of(match["name"] or "", is_site)))]
    return None


def _words_of(name: str, is_site: IsSite) -> str:
    phrase = ShoppingPhrase(re.sub(r"(?i)^(?:my |(?:the )?prices? (?:of|for) |it$|that$)| price$", "", name), is_site)
    sites = take_sites(phrase)
    return " ".join([phrase.name(allowed=("daily", "weekly")), *sites]).strip()


def schedule_meant(words: str, schedules: list[Json]) -> Json:
    """The one schedule whose task holds these words."""
    fitting = [schedule for schedule in schedules if mentions(f"{schedule['prompt']} {schedule['spec']}", words)]
    if len(fitting) == 1:
        return fitting[0]
    if not schedules:
        raise CannotPlan("There are no schedules.")
    problem = "Several schedules fit. Which one?" if fitting else f'No schedule is about "{markdown_text(words)}".'
    lines = [
        f"- {each['id']}: {markdown_text(each['prompt'])} ({markdown_text(each['spec'])})"
        for each in fitting or schedules
    ]
    raise CannotPlan("\n".join([f'{problem} Say "stop schedule ID".', "", *lines]))
