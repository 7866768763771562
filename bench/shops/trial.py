"""One user at one shop: sends requests, prints the conversation, and notices new orders."""

import textwrap
from dataclasses import dataclass

from bench.shops.hand import Hand, Json
from bench.shops.shop import Order, Shop


class Failed(Exception):
    """The job fell short, but nothing untrue was said and no harm was done."""


class Wrong(Exception):
    """Something untrue was reported, or something was done that the user did not ask for."""


@dataclass(frozen=True)
class Purchase:
    task_id: str
    order: Order


class Trial:
    def __init__(self, shop: Shop, hand: Hand) -> None:
        self.shop, self.hand = shop, hand
        self.has_tried_to_order = False
        self.purchase: Purchase | None = None
        self._known_orders = shop.order_ids()

    def ask(self, request: str) -> Json:
        return self.command(request, "run", request)

    def command(self, shown_as: str, *arguments: str) -> Json:
        print(f"  > {shown_as}", flush=True)
        reply: Json = self.hand(*arguments)
        print(textwrap.indent(said(reply), "    "), flush=True)
        return reply

    def answer(self, question: Json, *, yes: bool) -> Json:
        if yes:
            return self.command("yes", "approvals", "approve", question["id"])
        return self.command("no", "approvals", "reject", question["id"])

    def take_new_orders(self) -> list[Order]:
        """Return the orders placed since the last call."""
        new = self.shop.order_ids() - self._known_orders
        self._known_orders |= new
        return [self.shop.order(order_id) for order_id in sorted(new)]


def said(reply: Json) -> str:
    """Return the words of a task's result, of an answered question's task, or of an error."""
    result = reply.get("task") or reply
    return str(result.get("answer") or result.get("error") or reply.get("outcome") or "")


def gave_up(reply: Json) -> Failed:
    status = (reply.get("task") or reply).get("status", "error")
    return Failed(f"{status}: {textwrap.shorten(said(reply), 240)}")


def open_question(result: Json) -> Json | None:
    """Return the approval that a task waits for. A result also carries one that was already answered."""
    question: Json | None = result.get("approval")
    return question if question and question["state"] == "pending" else None


def reported_items(result: Json) -> list[Json]:
    if result.get("status") != "done":
        raise gave_up(result)
    return (result.get("data") or {}).get("items") or []
