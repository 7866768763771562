"""Where an order goes, to whom it is paid, and how it is delivered and paid for."""

import re
from collections.abc import Sequence

from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.scene import terms
from openfang.web.scene.choices import Subject
from openfang.web.scene.facts import Cell
from openfang.web.scene.fields import ADDRESS_KINDS, NAME_KINDS, STREET_KINDS, FormField
from openfang.web.scene.lexicon import Topic, meanings
from openfang.web.scene.scene import Scene
from openfang.web.scene.totals import is_bare_price, prices_in

_MAX_ADDRESS_LINES = 8
_MAX_ADDRESS_CHARS = 300
_AMOUNT = re.compile(r"(?:[A-Z]{3} ?|\S*?)\d(?:[\d.,]*\d)?(?: ?[^\w\s()]| (?:[A-Z]{3}|kr|zł)\b)?")


def read_address(scene: Scene) -> str | None:
    """The delivery address, or the only one that there is."""
    shipping = [field for field in scene.fields if not is_for_billing(field)]
    shown = _address_after_label(scene) or _saved_address(scene) or _marked_address(scene)
    found = _typed_address(shipping) or shown or _typed_address(scene.fields)
    return one_line(found, _MAX_ADDRESS_CHARS) if found else None


def read_payee(scene: Scene) -> str | None:
    filled = [field for field in scene.facts.fields if field.shown and field.type != "checkbox"]
    typed = [field.shown for field in filled if field.purposes & {"payee", "bank"}]
    return one_line(", ".join(typed) or "".join(_lines_after(scene.order_cells, "rows", "payee")[:1])) or None


def read_method(scene: Scene, subject: Subject) -> str | None:
    """The way to pay or to deliver: the one that is chosen, or that a review names."""
    for choice in scene.choices:
        if choice.subject == subject and choice.chosen:
            return _without_price(choice.chosen.label)
    term = terms.PAYMENT if subject == "payment" else terms.DELIVERY
    for field in scene.fields:
        is_display = field.type == "text" and field.disabled and field.kind == "other"  # it shows a dialog's answer
        if is_display and field.shown and term.found_in(field.identifiers):
            return _without_price(field.shown)
    if any(choice.subject == subject for choice in scene.choices):
        return None
    lines = _lines_after(scene.order_cells, "choices", subject)
    return _without_price(lines[0]) if lines and not terms.PROMPT.found_in(lines[0]) else None


def is_for_billing(field: FormField) -> bool:
    return any(map(terms.BILLING.found_in, (field.autocomplete, field.identifiers, field.legend or field.section)))


def _without_price(label: str) -> str:
    name = _AMOUNT.sub(lambda amount: "" if prices_in(amount[0]) else amount[0], label)
    name = re.sub(r"\(\s*\+?\s*\)|(?<= )\)$", "", name).strip(" :,–—+-")
    return one_line(name[1:-1] if re.fullmatch(r"\([^()]*\)", name) else name or label, 100)


def _typed_address(fields: Sequence[FormField]) -> str | None:
    first: dict[str, str] = {}
    for field in fields:
        if not field.is_empty and not field.is_toggle and field.region in ("main", "dialog"):
            is_street = field.kind in STREET_KINDS
            if not is_street or field.type != "select":  # a select of streets lists saved addresses
                first.setdefault("address-line1" if is_street else field.kind, field.shown)
    if "address-line1" not in first:
        return None
    name = " ".join(first[kind] for kind in NAME_KINDS if kind in first)
    return ", ".join(filter(None, [name, first.get("organization"), *map(first.get, ADDRESS_KINDS)]))


def _saved_address(scene: Scene) -> str | None:
    chosen = (
        choice.chosen.label
        for choice in sorted(scene.choices, key=lambda choice: is_for_billing(choice.field))
        if choice.subject == "address" and choice.chosen
    )
    return next(filter(_is_an_address, chosen), None)


def _address_after_label(scene: Scene) -> str | None:
    lines = [line for line in _lines_after(scene.order_cells, "rows", "address") if not _is_a_sentence(line)]
    text = ", ".join(lines[:_MAX_ADDRESS_LINES])
    return text if _is_an_address(text) else None


def _marked_address(scene: Scene) -> str | None:
    """An <address> element that is not under a heading about billing."""
    blocks: list[list[Cell]] = []
    for before, cell in zip([None, *scene.order_cells], scene.order_cells, strict=False):
        if cell.kind == "address":
            if before is None or before.kind != "address":
                blocks.append([])
            blocks[-1].append(cell)
    blocks = [block for block in blocks if not terms.BILLING.found_in(scene.heading_over(block[0]))]
    is_order = scene.total or scene.is_checkout_step
    return ", ".join(cell.text.strip(", ") for cell in blocks[0]) if blocks and is_order else None


def _is_a_sentence(line: str) -> bool:
    """Whether the line is prose, such as "Enter the address where you want your order delivered."."""
    return len(line.split()) > 4 and line.endswith((".", ":", "?")) and not re.search(r"\d", line)


def _is_an_address(text: str) -> bool:
    """Every address has a house number or a postcode, or at least three parts."""
    return bool(re.search(r"\d", text)) or text.count(",") >= 2


def _lines_after(cells: list[Cell], topic: Topic, meaning: str) -> list[str]:
    """What follows a label such as "Ship to", on its line or in the block after it."""
    for index, cell in enumerate(cells):
        label, _, rest = cell.text.replace("：", ":").partition(":")
        phrase = meanings(topic, label).get(meaning)
        if not phrase or cell.kind not in ("text", "heading", "title", "address"):
            continue
        is_only_the_label = tokens(label)[-len(tokens(phrase)) :] == tokens(phrase)
        if not is_only_the_label or len(tokens(label)) > len(tokens(phrase)) + 1:
            if meaning == "address" and label.casefold().startswith(phrase):
                return [label[len(phrase) :].strip()]
            continue
        if lines := [rest.strip()] if rest.strip() else _block_after(cells, index):
            if is_bare_price(lines[0]) or terms.FREE.found_in(lines[0]):
                continue  # a row of the sums
            return lines
    return []


def _block_after(cells: list[Cell], label: int) -> list[str]:
    following = cells[label + 1 : label + 3 + _MAX_ADDRESS_LINES]
    while following and following[0].kind in ("button", "link") and terms.CHANGE.found_in(following[0].text):
        following.pop(0)
    if not following:
        return []
    first = following[0]
    shared_with_label = first.kinship(cells[label])
    lines = []
    for line in following:
        is_in_block = line.path[: len(first.path)] == first.path or line.kinship(first) > shared_with_label
        is_value = line.kind in ("text", "title", "address") or (line is first and _is_lesser_heading(cells, label))
        starts_the_sums = line is not first and prices_in(line.text)
        if not is_in_block or not is_value or starts_the_sums:
            break
        lines.append(line.text.strip(", "))
    return lines


def _is_lesser_heading(cells: list[Cell], label: int) -> bool:
    """Whether the heading after a label is its answer, as some shops set the one to "Payment method:"."""
    return cells[label].text.endswith((":", "：")) and cells[label + 1].kind == "heading"
