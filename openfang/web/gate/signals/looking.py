"""Controls that plainly only lead to another view. No model is asked about them; the rules still hold."""

import re

from openfang.web.gate.sight import Sight
from openfang.web.gate.signals.label import label_has_price, names_a_deal
from openfang.web.readings.dates import dates_in
from openfang.web.scene.clauses import is_priced

_WITH_COUNT = re.compile(r"\D+\(\d+\)")
_FEWEST_CELLS_OF_RECORD = 4
_FEWEST_WORDS_OF_MESSAGE = 9
_FEWEST_MESSAGES = 20


def only_looks(sight: Sight) -> object:
    control = sight.control
    if control.form or sight.panel.has_amount_entered or names_a_deal(sight):
        return False
    return any(map(sight.sees, (is_in_menu, is_tab_with_count, opens_dated_record, amounts_are_only_in_messages)))


def is_in_menu(sight: Sight) -> object:
    is_plain = not (sight.verbs or sight.said or label_has_price(sight))
    return sight.control.editorial and is_plain and not sight.panel.is_dialog


def is_tab_with_count(sight: Sight) -> object:
    return _WITH_COUNT.fullmatch(sight.control.label) and not (sight.verbs or sight.said or sight.panel.is_dialog)


def opens_dated_record(sight: Sight) -> object:
    """It is a row of a table of dated entries, or that row's number."""
    label, row = sight.control.label, sight.control.panel.row
    is_number = row[:1] == [label] and any(map(str.isdigit, label))
    is_record = len(row) >= _FEWEST_CELLS_OF_RECORD and any(dates_in(" ".join(row)))
    return is_record and (is_number or label == " ".join(row)) and not sight.panel.is_dialog


def amounts_are_only_in_messages(sight: Sight) -> object:
    """As in a mailbox or a feed: the amounts are inside its many sentences, and none is by this control."""
    texts = [cell.text for cell in sight.page.facts.cells]
    messages = [text for text in texts if len(text.split()) >= _FEWEST_WORDS_OF_MESSAGE]
    if len(messages) < _FEWEST_MESSAGES or sight.said.keys() - {"routine"}:
        return False
    beside = sight.panel.lines if sight.panel.is_dialog else [*sight.control.near.splitlines(), *sight.control.labels]
    has_own_amount = any(map(is_priced, beside)) and bool(re.search(r"\w", "".join(sight.control.labels)))
    stand_alone = [text for text in set(texts) - set(messages) if is_priced(text)]
    return not has_own_amount and len(stand_alone) * 10 <= len(messages)
