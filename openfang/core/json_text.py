"""JSON that a person typed or pasted. Light enough for the CLI to import."""

import json
import re

_MISTAKES = (
    (r"```", "delete the ``` lines"),
    (r"//|/\*|#", "JSON has no comments"),
    (r"[“”‘’„']", 'use straight double quotes (")'),
    (r"\u00a0", "type a plain space for the no-break one"),
    (r",\s*[\]}]", "delete the comma after the last entry"),
    (r"True|False|None", "write true, false and null in lower case"),
)


def parse_json(text: str) -> object:
    """Its ValueError names the place and the likely cause, and quotes nothing, since the text may be secret."""
    text = text.removeprefix("\ufeff")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"the JSON breaks at line {error.lineno}, column {error.colno}{_cause(error)}") from None
    except (RecursionError, ValueError):
        raise ValueError("the JSON is nested too deeply, or has a number that is too long") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not rest.strip():
        return ": it ends too early"
    if before.endswith(",") and rest.startswith(("]", "}")):
        rest = f",{rest}"
    return next((f": {fix}" for pattern, fix in _MISTAKES if re.match(pattern, rest)), "")
