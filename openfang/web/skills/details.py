"""Which of the user's values goes into which field. A value may be split or joined, but is never made up."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openfang.core.answers import CHECKBOX_CHOICES, checkbox_state
from openfang.core.field_kinds import kind_of_words
from openfang.core.matching import best_choice, is_named, keywords, mentions
from openfang.core.secrets import PLACEHOLDER
from openfang.web.scene.fields import ADDRESS_KINDS, NAME_KINDS, FormField

Values = Mapping[str, str]

ANSWER = "answer"  # the key of a reply that names no field, to the question for a missing one
PERSONAL_KINDS = (*NAME_KINDS, *ADDRESS_KINDS, "street-address", "email", "tel", "organization")

_ALIKE = {
    "street-address": "address-line1",
    "new-password": "current-password",
    "cc-given-name": "given-name",
    "cc-family-name": "family-name",
}
_OWN_DETAIL = frozenset(
    keywords(
        "user default home shipping delivery contact full first last given family name surname email e mail address "
        "street line 1 2 apartment city town state province region zip postal post postcode code country phone "
        "telephone tel mobile number company organization"
    )
)
_POSTCODE = re.compile(
    r"\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"
    r"|\d{4} ?[A-Z]{2}|\d{2,3}-\d{3,4}|\d{4,6}(?:-\d{3,4})?)\b"
)
_FLAT = re.compile(r"(?i)(?:apt|apartment|suite|unit|flat|floor)\b|#")


class Assigned(NamedTuple):
    by_ref: dict[str, str]
    unplaced: list[str]  # the keys whose value has no field of its own, or is none of its field's choices


def own_details(facts: Values) -> dict[str, str]:
    """Those of the remembered facts that describe the user: "email", but not "landlord's email"."""
    return {
        key: value
        for key, value in facts.items()
        if set(keywords(key)) <= _OWN_DETAIL and kind_of_words(key) in PERSONAL_KINDS
    }


def assign(fields: Sequence[FormField], values: Values) -> Assigned:
    """Matches values to fields: by a field's own name first, then by its kind, then by the words around it."""
    if not any(is_named(field.title, ANSWER) for field in fields):
        values = {key: value for key, value in values.items() if key != ANSWER}
    chosen: dict[str, str] = {}
    by_kind: dict[str, str] = {}
    placed: dict[str, dict[str, str]] = {}  # by key: what it asks of which fields
    kinds = {_ALIKE.get(field.kind, field.kind) for field in fields if field.type != "radio"}
    has_one_line = kinds.intersection(ADDRESS_KINDS) == {"address-line1"} and bool(address_in(values))
    for key, value in values.items():
        kind = _kind_of_key(key)
        named = _named(fields, key)
        can_split = kind in ("name", "address-line1") and len(named) <= 1 and len(keywords(key)) == 1
        joins_address = has_one_line and kind in ADDRESS_KINDS
        if named and not can_split:
            placed[key] = _place(named, value)
        elif kind and (joins_address or _fitted({kind: value}, kinds).keys() & kinds):
            by_kind[kind] = value
        else:
            placed[key] = _place([field for field in fields if _is_about(field, key, kind)], value)
        chosen |= placed.get(key, {})
    open_fields = [field for field in fields if field.ref not in chosen]
    open_kinds = {_ALIKE.get(field.kind, field.kind) for field in open_fields}

    def has_a_place(key: str, value: str) -> bool:
        if key in placed:
            return bool(placed[key]) and placed[key].items() <= chosen.items()
        kind = _kind_of_key(key) or ""
        takers = {"address-line1"} if has_one_line and kind in ADDRESS_KINDS else _fitted({kind: value}, kinds).keys()
        return by_kind[kind] == value and not open_kinds.isdisjoint(takers)

    unplaced = [key for key, value in values.items() if value and not has_a_place(key, value)]
    return Assigned(_with_kinds_placed(fields, chosen, _fitted(by_kind, kinds), kinds), unplaced)


def _with_kinds_placed(
    fields: Sequence[FormField], by_ref: Values, values_by_kind: Values, kinds: set[str]
) -> dict[str, str]:
    """Adds a value for each field that is still open and whose kind has one. `kinds` are those that the form has."""
    chosen, by_kind = dict(by_ref), dict(values_by_kind)
    for field in fields:
        kind = _ALIKE.get(field.kind, field.kind)
        lists_saved_addresses = kind == "address-line1" and field.type == "select"
        if kind in by_kind and field.type != "radio" and not lists_saved_addresses:
            # An email address is asked for twice; a message is not.
            chosen.setdefault(field.ref, by_kind.pop(kind) if kind == "message" else by_kind[kind])
    if (state := by_kind.get("address-level1")) and "address-level1" not in kinds:
        # Whatever a select is called, it is for the state if it lists this one.
        menus = [field for field in fields if field.type == "select" and field.ref not in chosen]
        chosen |= {menu.ref: state for menu in menus if any(is_named(each.label, state) for each in menu.choices)}
    if {"address-line1", "address-level2"} <= {field.kind for field in fields if field.ref in chosen}:
        # Nothing of an address that the site filled in may stay beside the new one.
        leftovers = [field for field in fields if field.kind in ADDRESS_KINDS and field.type == "text" and field.value]
        chosen = {field.ref: "" for field in leftovers} | chosen
    return chosen


def remembered_beside(values: Values, remembered: Values) -> dict[str, str]:
    """The remembered values that the given ones leave open. Half a name or address never completes another."""
    given = {_kind_of_key(key) for key in values}
    if given & set(NAME_KINDS):
        given |= set(NAME_KINDS)
    if "address-line1" in given:
        given |= set(ADDRESS_KINDS)
    return {key: value for key, value in remembered.items() if _kind_of_key(key) not in given}


def address_in(values: Values) -> dict[str, str]:
    """The parts of the address that these values give, by kind."""
    parts = {kind: value for key, value in values.items() if (kind := _kind_of_key(key)) in ADDRESS_KINDS}
    if "address-line1" not in parts:
        return {}
    whole = split_address(parts["address-line1"])
    return whole | parts | {"address-line1": whole["address-line1"]}


def without_address(values: Values) -> dict[str, str]:
    return {key: value for key, value in values.items() if _kind_of_key(key) not in ADDRESS_KINDS}


def answering(missing: Sequence[FormField], answer: str) -> dict[str, str]:
    """Where a bare reply goes, if there is no doubt."""
    if answer.lower() in CHECKBOX_CHOICES:
        missing = [field for field in missing if field.type in ("checkbox", "radio", "select")]
    if len({field.title for field in missing}) == 1:
        return _place(missing, answer)
    for key, kinds in (("name", NAME_KINDS), ("address", ADDRESS_KINDS)):
        if missing and all(field.kind in kinds for field in missing):
            return assign(missing, {key: answer}).by_ref
    return {}


def choices_for(fields: Sequence[FormField], key: str) -> list[str]:
    """The labels of the radios or checkboxes that this key means."""
    meant = _named(fields, key) or [field for field in fields if _is_about(field, key, _kind_of_key(key))]
    return [field.label or field.value for field in meant if field.type in ("radio", "checkbox")]


def _named(fields: Sequence[FormField], key: str) -> list[FormField]:
    return [field for field in fields if key in (field.ref, field.name, field.id) or is_named(field.title, key)]


def _is_about(field: FormField, key: str, kind: str | None) -> bool:
    """Whether the words around a field mention the key. A field of another kind does not count: "Email address"."""
    return (kind is None or field.kind == "other") and mentions(f"{field.legend} {field.wording}", key)


def _kind_of_key(key: str) -> str | None:
    kind = kind_of_words(key)
    return None if kind == "other" else _ALIKE.get(kind or "", kind)


def _place(fields: Sequence[FormField], value: str) -> dict[str, str]:
    """Puts the value into the first field; among radios and checkboxes, ticks all that it names, or none."""
    toggles = [field for field in fields if field.type in ("radio", "checkbox")]
    if not fields:
        return {}
    sets_lone_toggle = len(toggles) == 1 and checkbox_state(value) is not None
    if fields[0] not in toggles or sets_lone_toggle:
        return {fields[0].ref: value}
    labels = [field.label or field.value for field in toggles]
    parts = [value] if best_choice(value, labels) is not None else re.split(r",|\band\b", value)
    indexes = [best_choice(part, labels) for part in parts if part.strip()]
    if None in indexes or (len(indexes) > 1 and toggles[0].type == "radio"):
        return {}
    return {toggles[index].ref: "yes" for index in indexes if index is not None}


def _fitted(given: dict[str, str], kinds: set[str]) -> dict[str, str]:
    """The values, also in the pieces or the wholes that a form with these kinds of field takes."""
    derived: dict[str, str] = {}
    if "name" in given:
        first, _, last = given["name"].rpartition(" ")
        derived |= {"given-name": first, "family-name": last} if first else {"given-name": last}
        derived["cc-name"] = given["name"]
    elif "given-name" in given or "family-name" in given:
        derived["name"] = f"{given.get('given-name', '')} {given.get('family-name', '')}".strip()
    if "email" in given and "email" not in kinds and "current-password" in kinds:
        derived["username"] = given["email"]
    if "@" in given.get("username", "") and "username" not in kinds:
        derived["email"] = given["username"]
    if expiry := re.fullmatch(r"(\d\d?)\W+(?:20)?(\d\d)", given.get("cc-exp", "")):
        derived |= {"cc-exp-month": expiry[1], "cc-exp-year": f"20{expiry[2]}"}
    elif PLACEHOLDER.fullmatch(stored := given.get("cc-exp", "")):  # the door types the part that each field takes
        derived |= {"cc-exp-month": stored, "cc-exp-year": stored}
    if born := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", given.get("bday", "")):
        derived |= {"bday-year": born[1], "bday-month": born[2], "bday-day": born[3]}
    fitted = derived | given
    if "address-line1" in given and kinds & {"address-level2", "postal-code"}:
        parts = split_address(given["address-line1"])
        if "address-line2" in parts and "address-line2" not in kinds:
            parts["address-line1"] += f", {parts.pop('address-line2')}"
        return parts | fitted | {"address-line1": parts["address-line1"]}
    if "address-line1" in given:
        fitted["address-line1"] = ", ".join(given[kind] for kind in ADDRESS_KINDS if kind in given)
    return fitted


def split_address(address: str) -> dict[str, str]:
    """Splits "1 Main St, Springfield, IL 62701, USA" or "Hauptstr. 5, 10115 Berlin" into its parts, by kind."""
    street, *rest = [part.strip() for part in re.split(r"[,\n]", address) if part.strip()] or [""]
    parts = {"address-line1": street}
    if rest and _FLAT.match(rest[0]):
        parts["address-line2"] = rest.pop(0)
    places: list[str] = []
    for part in rest:
        if "postal-code" in parts and places:
            parts["country"] = part
            continue
        if postcode := _POSTCODE.search(part):
            parts["postal-code"] = postcode[0]
            part = part.replace(postcode[0], "").strip()
        places += filter(None, re.split(r" (?=[A-Z]{2,3}$)", part))
    return dict(zip(("address-level2", "address-level1", "country"), places, strict=False)) | parts
