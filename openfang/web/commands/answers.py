"""The answer for a tool whose result holds no report of its own."""

from decimal import Decimal

from openfang.core.approvals import Approval
from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.money import Money
from openfang.core.text import markdown_text, printable
from openfang.web.commands.command import Ranking

_RANKS = {"cheapest": "cheapest", "dearest": "most expensive", "best_rated": "best rated"}


def describe(tool: str, result: ToolResult) -> str:
    data = result.data
    match tool:
        case "browser_read_page" if "content" in data:
            return printable(result.text) or "The page has no text."
        case "browser_navigate" | "browser_read_page" | "browser_click" | "browser_type" | "browser_act":
            return f"The page is **{markdown_text(data['title'] or 'untitled')}**, at {data['url']}"
        case "web_search":
            hits = [
                f"{n}. **{markdown_text(hit['title'])}**\n   - Link: {hit['url']}"
                for n, hit in enumerate(data["results"], 1)
            ]
            return "\n".join(hits) or "The web search found nothing."
        case "memory_store":
            return f"Remembered: {_fact(data)}"
        case "memory_recall":
            return "\n".join(f"- {_fact(fact)}" for fact in data["facts"]) or "I remember nothing about that."
        case "knowledge_history":
            return _lowest_prices(data["prices"])
    return result.text


def describe_approval_outcome(data: Json) -> str:
    approval = Approval.model_validate(data)
    outcome = markdown_text(approval.outcome or f'"{approval.control}" was pressed.', 1000)
    if not approval.total or approval.not_a_payment or approval.idle_click:
        return outcome
    return f"{outcome} The total is {Money(approval.total, approval.currency)}."


def describe_ranking(ranking: Ranking, winners: list[Json], among: int) -> str:
    lines = []
    for item in winners:
        price = f" - {Money(Decimal(item['price']), item['currency'])}" if item["price"] is not None else ""
        rating = f", rated {item['rating']:g}/5" if ranking == "best_rated" else ""
        site = f", at {markdown_text(item['site'])}" if item.get("site") else ""
        lines.append(f"**{markdown_text(item['title'])}**{price}{rating}{site}")
    return f"The {_RANKS[ranking]} of the {among} that I listed: {' and '.join(lines)}"


def _fact(fact: Json) -> str:
    return f"{markdown_text(fact['key'])}: {markdown_text(fact['value'], 2000)}"


def _lowest_prices(prices: list[Json]) -> str:
    lowest = {seen["currency"]: seen for seen in sorted(prices, key=lambda seen: Decimal(seen["price"]), reverse=True)}
    lines = [
        f"The lowest price I saw was **{Money(Decimal(seen['price']), currency)}**, "
        f"for {markdown_text(seen['product'])} at {markdown_text(seen['shop'])} on {seen['seen_at'][:10]}."
        for currency, seen in lowest.items()
    ]
    return "\n\n".join(lines) or "I have seen no price for that."
