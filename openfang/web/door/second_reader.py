"""Where the rules are in doubt, a model reads the control once. It can only raise the verdict."""

import hashlib
import re
from dataclasses import replace

from openfang.web.door.advice import Adviser
from openfang.web.door.credentials import Credentials
from openfang.web.door.intent import Intent
from openfang.web.gate.rule import Decision
from openfang.web.gate.sight import Sight

RAISED = Decision(verdict="spends", rule="second-reader", reasons=["a model reads it as a payment"], trust="unknown")
# A choice is often sent only by a button that follows it.
WATCHED = RAISED.model_copy(update={"verdict": "harmless", "trust": "charged"})
_MAX_LINES = 20
_MAX_LINE = 240


async def with_second_reading(intent: Intent, adviser: Adviser | None, credentials: Credentials) -> Intent:
    if adviser is None or not intent.decision.in_doubt or intent.decision.verdict == "spends":
        return intent
    surroundings = credentials.mask(_surroundings(intent))
    steady = re.sub(r"[\d.,]+", "0", surroundings)  # another amount is the same question
    key = f"pays:{intent.origin}:{hashlib.sha256(steady.encode()).hexdigest()[:16]}"
    if (answer := await adviser.recall(key)) is None:
        if (pays := await adviser.reads_as_payment(surroundings)) is None:
            return intent
        answer = "yes" if pays else "no"
        await adviser.keep(key, answer)
    if answer != "yes":
        return intent
    is_choice = intent.control is not None and intent.control.kind == "choice"
    return replace(intent, decision=WATCHED if is_choice else RAISED)


def _surroundings(intent: Intent) -> str:
    """Describe the control and its panel for the model, with the fields' names and never what is in them."""
    assert intent.control
    panel = Sight(intent.control, intent.scenes).panel
    lines = list(dict.fromkeys(panel.lines if panel.is_dialog else [*panel.lead_in, *panel.lines, *panel.near_lines]))
    parts = {
        "Control": [intent.label],
        "Titles": panel.titles,
        "Fields": [field.title for field in panel.fields],
        "Beside it": lines[-_MAX_LINES:],
    }
    return "\n".join(f"{name}: {' | '.join(text[:_MAX_LINE] for text in texts)}" for name, texts in parts.items())
