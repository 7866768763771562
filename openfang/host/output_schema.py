"""An answer as data that fits the caller's JSON Schema."""

import contextlib
import json
import re
from typing import Any

from openfang.core.conversation import Reply
from openfang.core.data import Json
from openfang.core.errors import OpenFangError, UserError
from openfang.core.text import one_line

MAX_SCHEMA_CHARS = 20_000
_SYNONYMS = {"name": "title", "product": "title", "link": "url", "available": "in_stock", "review_count": "reviews"}


class Unfit(OpenFangError):
    """The answer does not fit the schema."""


def instruction(schema: Json) -> str:
    from jsonschema import Draft202012Validator, SchemaError, validators  # slow to import, and few tasks have a schema

    text = json.dumps(schema, separators=(",", ":"), ensure_ascii=False)
    if len(text) > MAX_SCHEMA_CHARS:
        raise UserError(f"The schema is longer than {MAX_SCHEMA_CHARS:,} characters.")
    try:
        validators.validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        raise UserError(f"That is no JSON Schema: {one_line(error.message)} (at {error.json_path}).") from None
    return f"Your final answer is only JSON that fits this schema: {text}"


def structured(reply: Reply, schema: Json) -> Any:
    """From the data that code read, or else from the model's words."""
    from jsonschema import Draft202012Validator, validators
    from jsonschema.exceptions import best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    try:
        value = _parsed(reply.text) if reply.data is None else _shaped(reply.data, schema, schema)
        validator = validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry())
        error = best_match(validator.iter_errors(value))
    except (Unresolvable, RecursionError):
        raise UserError("The schema has a $ref that leads nowhere in it; none is fetched.") from None
    if error:
        raise Unfit(f"The answer does not fit the schema: {one_line(error.message)} (at {error.json_path}).")
    return value


def _parsed(text: str) -> Any:
    for candidate in (
        text,
        *re.findall(r"```(?:json)?(.*?)```", text, re.DOTALL),
        *re.findall(r"[\[{].*[\]}]", text, re.DOTALL),
    ):
        with contextlib.suppress(ValueError):
            return json.loads(candidate)
    raise Unfit("The answer is not JSON.")


def _shaped(value: Any, schema: Any, root: Json) -> Any:
    """What code read, cut down to the schema's fields. Nothing is added."""
    if not isinstance(schema, dict) or value is None:
        return value
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return _shaped(value, (root.get("$defs") or root.get("definitions") or {}).get(name), root)
    if "anyOf" in schema:
        return _shaped(value, schema["anyOf"][0], root)
    items = value if isinstance(value, list) else None
    if isinstance(value, dict):
        items = value.get("items")
    if schema.get("type") == "array" and items is not None:
        return [_shaped(item, schema.get("items"), root) for item in items]
    if isinstance(value, dict) and (wanted := schema.get("properties")):
        known = (items[0] if items and len(items) == 1 else {}) | value
        lists = [name for name, inner in wanted.items() if isinstance(inner, dict) and inner.get("type") == "array"]
        known = dict.fromkeys(lists if items is not None and len(lists) == 1 else (), items) | known
        found = {name: known.get(name, known.get(_SYNONYMS.get(name))) for name in wanted}
        kept = (name for name in wanted if found[name] is not None or name in schema.get("required", ()))
        return {name: _shaped(found[name], wanted[name], root) for name in kept}
    if isinstance(value, str) and "number" in schema.get("type", ""):
        with contextlib.suppress(ValueError):
            return float(value)
    return value
