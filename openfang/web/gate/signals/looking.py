"""Controls that plainly only lead to another view. No model is asked about them; the rules still hold."""

import re

from openfang.web.gate.sight import Sight
from openfang.web.gate.signals.label import label_has_price, names_a_deal
from openfang.web.readings.dates import dates_in
from openfang.web.scene.clauses import is_priced

_HARMLESS = {"routine", "records", "makes"}  # as in "Settings" and "Create a label"
_WITH_COUNT = re.compile(r"\D+\(\d+\)")
_DROP_DOWN = re.compile(r"(?i)(?:dropdown|select|autocomplete|suggest\w*)[-_]*(?:item|option|trigger|toggle)")
_FEWEST_FIELDS_OF_FORM = 3
_FEWEST_CELLS_OF_RECORD = 4
_FEWEST_WORDS_OF_MESSAGE = 9
_FEWEST_MESSAGES = 20


def only_looks(sight: Sight) -> object:
    control = sight.control
    if control.form or sight.panel.has_amount_entered or names_a_deal(sight):
        return False
    ways = (is_in_menu, is_tab_with_count, opens_dated_record, picks_in_long_form, amounts_are_only_in_messages)
    return any(map(sight.sees, ways))


def picks_in_long_form(sight: Sight) -> object:
    """A drawn drop-down, or one of its options, among fields that another control will send."""
    is_drop_down = _DROP_DOWN.search(sight.control.hint) and not (label_has_price(sight) or sight.verbs)
    return is_drop_down and len(sight.panel.fields) >= _FEWEST_FIELDS_OF_FORM and not sight.panel.has_means


def is_in_menu(sight: Sight) -> object:
    is_plain = not (sight.verbs or sight.said.keys() - _HARMLESS or label_has_price(sight))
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
    """The amounts are inside the page's many sentences, as in a mailbox or a feed, and none is by this control."""
    texts = [cell.text for cell in sight.scene.facts.cells]
    messages = [text for text in texts if len(text.split()) >= _FEWEST_WORDS_OF_MESSAGE]
    if len(messages) < _FEWEST_MESSAGES or sight.said.keys() - _HARMLESS:
        return False
    beside = sight.panel.lines if sight.panel.is_dialog else [*sight.control.near.splitlines(), *sight.control.labels]
    has_own_amount = any(map(is_priced, beside)) and bool(re.search(r"\w", "".join(sight.control.labels)))
    stand_alone = [text for text in set(texts) - set(messages) if is_priced(text)]
    return not has_own_amount and len(stand_alone) * 10 <= len(messages)
