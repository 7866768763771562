"""How code, with no model's help, can read on a later day what an answer said today: products, and labelled values."""

import difflib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from urllib.parse import urlsplit

from openfang.core.data import Json
from openfang.core.journal import Read
from openfang.core.matching import words_and_numbers
from openfang.core.money import parse_price
from openfang.core.products import Item
from openfang.core.secrets import PLACEHOLDER
from openfang.core.snapshot import Snapshot
from openfang.core.tasks import Task
from openfang.web.commands.command import given
from openfang.web.commands.phrase import ShoppingPhrase
from openfang.web.skills.records import is_page_turn
from openfang.web.skills.search import Wanted, judge
from openfang.web.skills.search_controls import Sort
from openfang.web.tools.skills import search_site
from openfang.web.workflows.compile.labelled_values import labelled_readings
from openfang.web.workflows.compile.model_choices import SELECTS, unquoted_words
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.format import Do

FIGURE = re.compile(r"\d(?:[\d.,:/-]*\d)?")
EVERY_ITEM = 50
_NOT_A_FIGURE = re.compile(r"https?://\S+|(?m:^\W*\d+[.)|] )|(?i:\btop \d+)")
_JUDGEMENT = re.compile(
    r"(?i)\b(?:summari[sz]\w+|summary (?:of|for)|(?:a|short|brief|daily|weekly) summary"
    r"|recommend\w*|should|why|explain|opinion|worth|suit\w*"
    r"|best (?:for|value)|pros|translat\w+|advi[cs]e|gist)\b"
)
_QUESTION = re.compile(
    r"(?i)\?|\b(?:what|which|who|when|where|how|whether)\b(?!:)|\b(?:tell|report|list|show|find|check|read|give)\b"
)
_ASKS_TOO = re.compile(r"(?i)\b(?:tell|give|show|let) me\b|\band (?:report|say)\b|\b(?:what|which|how)\b[^\"]*\?")
_PRICE = re.compile(r"(?i)\b(?:price[sd]?|costs?|how much is)\b")
_BARE_WORDS = 3
_CLOCK = re.compile(r"(?i)\d:\d\d:\d\d|\b(?:updated|refreshed|checked|as of|ago)\b")
_SORTS: tuple[Sort, ...] = ("site", "cheapest", "best_rated")


@dataclass
class AnswerCoverage:
    """A model's answer, and how much of it the readings found so far account for."""

    text: str
    request: str
    explained: set[str] = field(default_factory=set)
    has_reading: bool = False
    has_values: bool = False  # some of it was read by labels
    has_doubt: bool = False

    def __post_init__(self) -> None:
        self.explained |= _figures(self.request)

    @property
    def unexplained(self) -> set[str]:
        """The answer's figures that neither the request nor a reading gives."""
        return _figures(_NOT_A_FIGURE.sub(" ", self.text)) - self.explained

    def needs_judgement(self, *, acted: bool) -> bool:
        """Whether a replay needs a model to give the answer. `acted`: the task was a chore, and not a question."""
        request = unquoted_words(self.request)
        if _JUDGEMENT.search(request) or self.has_doubt:
            return True
        if acted:
            return not self.has_reading and bool(_ASKS_TOO.search(request))
        if self.unexplained:
            return True
        if self.has_reading:
            return False
        return self.is_to_a_question or not self.is_bare

    @property
    def is_to_a_question(self) -> bool:
        return bool(_QUESTION.search(unquoted_words(self.request)))

    @property
    def is_bare(self) -> bool:
        """Whether the answer only says that the thing was done, and nothing that a page told."""
        return len(set(words_and_numbers(self.text)) - set(words_and_numbers(self.request))) <= _BARE_WORDS

    def names(self, item: Item) -> bool:
        title = " ".join(words_and_numbers(item.title.rstrip(".…")))
        text = " ".join(words_and_numbers(self.text))
        return f" {title} " in f" {text} "

    def quotes(self, price: object) -> bool:
        return bool(_figures(str(price)) & _figures(self.text))

    def account_for(self, text: str) -> None:
        self.has_reading = True
        self.explained |= _figures(text)


def is_settled_by_code(moves: Sequence[Move], answer: AnswerCoverage, *, acted: bool) -> bool:
    """Whether no model need be asked: the answer is products that code reads again, or the task asks nothing."""
    with_readings(moves, answer, acted=acted)
    return not answer.has_values and not answer.needs_judgement(acted=acted)


def with_readings(recorded: Sequence[Move], answer: AnswerCoverage, *, acted: bool) -> list[Move]:
    """Adds the steps that read what the answer said, and notes in `answer` how much of it they account for."""
    moves = [replace(move) for move in recorded]
    looked_at: set[str] = set()
    for index, move in reversed(list(enumerate(moves))):
        if move.effect == "reads" and not move.has_effect:
            _keep_if_used(move, answer)
        if not move.page or move.url in looked_at:
            continue
        looked_at.add(move.url)
        if answer.unexplained or not answer.has_reading:
            steps = _readings_of(answer, move.page, _last_typed(moves[: index + 1]), acted=acted)
            moves[index + 1 : index + 1] = [_reading_after(move, step) for step in steps]
    return moves


def _last_typed(moves: Sequence[Move]) -> str:
    """Return the last text that was filled in, unless it is a secret."""
    typed: list[str] = [move.step.arguments["text"] for move in moves if move.step.do == "fill"]
    return typed[-1] if typed and not PLACEHOLDER.search(typed[-1]) else ""


def with_pages_for_judge(recorded: Sequence[Move]) -> list[Move]:
    """Add the steps that read all that the model had read, for the model that will word a replay's answer."""
    moves = [replace(move) for move in recorded]
    for index, move in reversed(list(enumerate(moves))):
        following = moves[index + 1] if index + 1 < len(moves) else None
        if move.effect == "reads":
            move.step, move.has_effect = move.step.model_copy(update={"report": True}), True
        elif move.page and _is_last_look(move, following):
            moves.insert(index + 1, _reading_after(move, Do(do="read", what="page")))
    return moves


def _is_last_look(move: Move, following: Move | None) -> bool:
    """Whether the task then ends, opens another address or turns a list's page, and so does not act on this page."""
    if following is None or following.opens_its_own_page:
        return True
    name = getattr(following.step.target, "name", "")
    return following.url != move.url and (is_page_turn(name) or name.isdecimal())


def _reading_after(move: Move, step: Do) -> Move:
    return Move(step, move.url, move.url, effect="reads", has_effect=True, loop=move.loop)


def _keep_if_used(move: Move, answer: AnswerCoverage) -> None:
    """Mark a reading move as reported if the answer used what it read, and as idle if not."""
    step, items = move.step, move.data.get("items") or []
    if step.do == search_site.name or step.arguments.get("what") == "listing":
        arguments = _narrowed_search(answer, step.arguments, items)
        used = arguments is not None
        if arguments and arguments != step.arguments:
            step = Do(do=step.do if step.do == search_site.name else "read", **arguments)
    else:  # prose and tables are no answer until a model has read them
        used = "report" in move.data and move.data.keys().isdisjoint({"tables", "rows"})
    if used:
        answer.account_for(f"{json.dumps(move.data)} {len(items)}")
    move.step, move.has_effect = step.model_copy(update={"report": used}), used


def _narrowed_search(answer: AnswerCoverage, arguments: Json, found: Sequence[Json]) -> Json | None:
    """Cut a search's arguments down to the items that the answer gave. None if it gave none."""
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


def _readings_of(answer: AnswerCoverage, page: Snapshot, query: str, *, acted: bool) -> list[Do]:
    """Return the steps that read this page's share of the answer, if it had one."""
    items = [Item.model_validate(item) for item in page.items]
    named = [item for item in items if answer.names(item)]
    own = Item.model_validate(page.product) if page.product else None
    if own and not named and _is_about_product(answer, own):
        answer.account_for(own.model_dump_json())
        return [Do(do="read", what="product")]
    if not acted and _adds_to_coverage(answer, named):
        selection = _selection(answer, items, query)
        if selection is not None and all(item.price for item in named):
            answer.account_for(" ".join(item.model_dump_json() for item in named) + f" {len(named)}")
            return [Do(do="read", what="listing", **selection)]
        if not answer.has_reading:
            answer.has_doubt = True
        return []
    found = labelled_readings(page, answer.request, answer.text, acted=acted)
    for _, text in found:
        answer.account_for(text)
        answer.has_values = True
    return [step for step, _ in found]


def _adds_to_coverage(answer: AnswerCoverage, named: Sequence[Item]) -> bool:
    """Whether reading these items could explain a part of the answer that no other reading does."""
    if named and not answer.has_reading:
        return True
    return any(not item.price or _figures(str(item.price)) & answer.unexplained for item in named)


def _is_about_product(answer: AnswerCoverage, item: Item) -> bool:
    """Whether the answer quotes the price of the page's own product.

    Any page with a heading and an amount passes for a product's, so it must show stock, or a price must be asked for.
    """
    if not answer.quotes(item.price):
        return False
    return item.in_stock is not None or bool(_PRICE.search(answer.request))


def _selection(answer: AnswerCoverage, items: Sequence[Item], query: str) -> Json | None:
    """Find the filter and order that pick exactly the items in the answer. None if there are none."""
    shown = [item.title for item in items if answer.names(item)]
    phrase = ShoppingPhrase(answer.request, lambda _: False)
    limits, count = phrase.price_limits(), phrase.count()
    asked = phrase.sort().get("sort", "site")
    amounts = {name: price.amount for name, text in limits.items() if (price := parse_price(text))}
    states_a_rule = query or limits or count or asked != "site"
    if not states_a_rule and SELECTS.found_in(unquoted_words(answer.request)):
        return None  # the first row may be the biggest or the newest only today
    lengths = (max(count or EVERY_ITEM, len(shown)), len(shown))
    for words, sort, limit in product((query, ""), (asked, *_SORTS), lengths):
        picked = judge(items, Wanted(query=words, sort=sort, limit=limit, **amounts)).items
        if sorted(item.title for item in picked) == sorted(shown):
            return limits | given(limit=limit, query=words, sort=None if sort == "site" else sort)
    return None


def _figures(text: str) -> set[str]:
    """Return a text's figures, spelled alike whatever the locale: 1,299.00 and 1299 are one figure."""
    return {re.sub(r"\D", "", re.sub(r"[.,]0+$", "", figure)).strip("0") for figure in FIGURE.findall(text)}


def has_additions(before: Sequence[str], now: Sequence[str]) -> bool:
    """Whether a page has new or changed lines. Lines that only went away do not count, nor does its clock."""
    old, new = ([FIGURE.sub("*", line) if _CLOCK.search(line) else line for line in lines] for lines in (before, now))
    changes = difflib.SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes()
    return any(kind in ("insert", "replace") for kind, *_ in changes)


def items_in_answer(task: Task, *, from_skills: bool) -> list[Json]:
    """Return the products that a task saw and then gave in its answer, each as it last saw it."""
    answer = AnswerCoverage(task.result.answer, "")
    items: list[Json] = []
    facts = {made.call.id: made.result.facts for made in task.calls if made.result}
    for read in task.journal.of(Read):
        page = read.page or Snapshot()
        from_skill = facts.get(read.call, {}).get("items", []) if from_skills else []
        if named := [item for item in [*from_skill, *page.items] if answer.names(Item(title=item["title"]))]:
            items += named
        elif page.product and answer.quotes(page.product["price"]):
            items.append(page.product)
    return list({(urlsplit(item["url"] or "").netloc, item["title"]): item for item in items}.values())
