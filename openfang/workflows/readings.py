"""Works out how code can read, on a later day, what a model's answer said today."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from urllib.parse import urlsplit

from openfang.agent.planner.intents import given
from openfang.agent.planner.phrase import Phrase
from openfang.core.conversation import Glance, ToolResult
from openfang.core.data import Json
from openfang.core.money import parse_price
from openfang.core.tasks import Task
from openfang.web.scene.matching import tokens
from openfang.web.scene.offers import Item
from openfang.web.skills.search import Wanted, judge
from openfang.web.skills.search_controls import Sort
from openfang.workflows.model import Do

FIGURE = re.compile(r"\d(?:[\d.,:/-]*\d)?")
EVERY_ITEM = 50
_NOT_A_FIGURE = re.compile(r"https?://\S+|(?m:^\W*\d+[.)|] )|(?i:\btop \d+)")
_JUDGEMENT = re.compile(
    r"(?i)\b(?:summar\w+|recommend\w*|should|why|explain|opinion|worth|suit\w*"
    r"|best (?:for|value)|pros|translat\w+|advi[cs]e|gist)\b"
)
_QUESTION = re.compile(r"(?i)\?|\b(?:what|which|who|when|where|how|whether|tell|report|list|show|find|check|read)\b")
_CLOCK = re.compile(r"(?i)\d:\d\d:\d\d|\b(?:updated|refreshed|checked|as of|ago)\b")
_SORTS: tuple[Sort, ...] = ("site", "cheapest", "best_rated")


@dataclass
class Answer:
    """A model's answer, and how much of it the readings found so far account for."""

    text: str
    request: str
    explained: set[str] = field(default_factory=set)
    has_reading: bool = False
    has_doubt: bool = False

    def __post_init__(self) -> None:
        self.explained |= _figures(self.request)

    @property
    def unexplained(self) -> set[str]:
        return _figures(_NOT_A_FIGURE.sub(" ", self.text)) - self.explained

    def needs_judgement(self, *, acted: bool) -> bool:
        if _JUDGEMENT.search(self.request) or self.has_doubt:
            return True
        is_unanswered = not self.has_reading and bool(_QUESTION.search(self.request))
        return not acted and (bool(self.unexplained) or is_unanswered)

    def names(self, item: Item) -> bool:
        return f" {' '.join(tokens(item.title.rstrip('.…')))} " in f" {' '.join(tokens(self.text))} "

    def quotes(self, price: object) -> bool:
        return bool(_figures(str(price)) & _figures(self.text))

    def account_for(self, text: str) -> None:
        self.has_reading = True
        self.explained |= _figures(text)


def narrowed_search(answer: Answer, arguments: Json, found: Sequence[Json]) -> Json | None:
    """A search's arguments, cut down to the items that the answer gave. None if it gave none."""
    items = [Item.model_validate(item) for item in found]
    if not any(map(answer.names, items)):
        return None
    if all(map(answer.names, items)):
        return arguments
    selection = _selection(answer, items, "")
    answer.has_doubt |= selection is None
    if selection and "sort" in arguments:
        selection.setdefault("sort", arguments["sort"])
    return arguments | (selection or {})


def reading_of(answer: Answer, glance: Glance, query: str, *, acted: bool) -> Do | None:
    """The step that reads this page's share of the answer, if it had one."""
    items = [Item.model_validate(item) for item in glance.items]
    own = Item.model_validate(glance.product) if glance.product else None
    if own and answer.quotes(own.price) and not any(map(answer.names, items)):
        answer.account_for(own.model_dump_json())
        return Do(do="read", what="product")
    shown = [item for item in items if answer.names(item)]
    explains_more = any(not item.price or _figures(str(item.price)) & answer.unexplained for item in shown)
    if explains_more or (shown and not answer.has_reading):
        if (selection := _selection(answer, items, query)) is not None:
            answer.account_for(" ".join(item.model_dump_json() for item in shown) + f" {len(shown)}")
            return Do(do="read", what="listing", **selection)
        answer.has_doubt |= not answer.has_reading
        return None
    return _lines_reading(answer, glance.lines, acted=acted)


def _selection(answer: Answer, items: Sequence[Item], query: str) -> Json | None:
    """The filter and order that pick exactly the items in the answer."""
    shown = [item.title for item in items if answer.names(item)]
    phrase = Phrase(answer.request, lambda _: False)
    limits, count = phrase.price_limits(), phrase.count()
    asked = phrase.sort().get("sort", "site")
    amounts = {name: price.amount for name, text in limits.items() if (price := parse_price(text))}
    for words, sort, limit in product(
        (query, ""), (asked, *_SORTS), (max(count or EVERY_ITEM, len(shown)), len(shown))
    ):
        picked = judge(items, Wanted(query=words, sort=sort, limit=limit, **amounts)).items
        if sorted(item.title for item in picked) == sorted(shown):
            return limits | given(limit=limit, query=words, sort=None if sort == "site" else sort)
    return None


def _lines_reading(answer: Answer, lines: Sequence[str], *, acted: bool) -> Do | None:
    """Figures that stand beside a label, such as "Balance: $12".

    The answer to a chore reports what was done, so there a figure counts only if its label is named too.
    """
    patterns = []
    shapes = [FIGURE.sub("*", line) for line in lines]
    for index, line in enumerate(lines):
        if _figures(line) & answer.unexplained:
            start = index if re.search(r"[^\W\d_]{2}", line) else max(index - 1, 0)
            shape = shapes[start : index + 1]
            is_chance = acted and not _words(" ".join(shape)) & _words(answer.text)
            if not is_chance and sum(shapes[at : at + len(shape)] == shape for at in range(len(shapes))) == 1:
                patterns.append("\n".join(shape))
                answer.account_for(line)
    return Do(do="read", what="lines", lines=patterns) if patterns else None


def _words(text: str) -> set[str]:
    return {word for word in tokens(text) if word.isalpha()}


def _figures(text: str) -> set[str]:
    """Spelled alike whatever the locale: 1,299.00 and 1299 are one figure."""
    return {re.sub(r"\D", "", re.sub(r"[.,]0+$", "", figure)).strip("0") for figure in FIGURE.findall(text)}


def has_additions(before: Sequence[str], now: Sequence[str]) -> bool:
    """What only went away opens no new way, and nor does a page's clock."""
    old, new = ([FIGURE.sub("*", line) if _CLOCK.search(line) else line for line in lines] for lines in (before, now))
    changes = difflib.SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes()
    return any(kind in ("insert", "replace") for kind, *_ in changes)


def items_in_answer(task: Task, *, from_skills: bool) -> list[Json]:
    """The products that a task saw and then gave in its answer, each as it last saw it."""
    answer = Answer(task.result.answer, "")
    items: list[Json] = []
    for result in [ToolResult(text="", glance=task.conversation.glance), *task.conversation.results]:
        listed = result.facts.get("items", []) if from_skills else []
        listed = [*listed, *(result.glance.items if result.glance else [])]
        named = [item for item in listed if answer.names(Item(title=item["title"]))]
        own = result.glance and result.glance.product
        items += named or ([own] if own and answer.quotes(own["price"]) else [])
    return list({(urlsplit(item["url"] or "").netloc, item["title"]): item for item in items}.values())
