"""Which lines are new, which were edited and which are gone, and how to show that. Pure."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from openfang.core.text import one_line
from openfang.host.schedule.watches.lines import AGO, first_link, is_entry, plain_line, with_labels

MAX_COMPARISONS = 40_000  # of lines that no key pairs
MAX_RESPELLED_CHARS = 60  # in a longer line, the words that stayed show that it is the same
SHOWN_CHARS, SHOWN_WORDS = 200, 6
_DIGITS = re.compile(r"[-−]?\d(?:[\d.,:/-]*\d)?")


@dataclass
class Differences:
    added: list[str] = field(default_factory=list)
    edited: list[tuple[str, str]] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)

    def in_words(self) -> Iterator[str]:
        yield from (_edit_in_words(old, new) for old, new in self.edited)
        yield from (f"New: {shown(line)}" for line in self.added)
        yield from (f"Gone: {shown(line)}" for line in self.gone)


def shown(line: str) -> str:
    return one_line(plain_line(line), SHOWN_CHARS)


def between_lines(before: Sequence[str], now: Sequence[str]) -> Differences:
    """Compares two texts. A line that only moved, or whose "5 minutes ago" grew, is no difference."""
    before, now = with_labels(before), with_labels(now)
    found = Differences(added=_not_in(now, before), gone=_not_in(before, now))
    _pair_edits(found, before, now)
    return found


def between_records(before: Mapping[str, str], now: Mapping[str, str]) -> Differences:
    """Compares two sets of records, each a line under the key that identifies it."""
    kept = [(before[key], line) for key, line in now.items() if key in before]
    found = Differences(
        added=[line for key, line in now.items() if key not in before],
        edited=[(old, new) for old, new in kept if _comparable(old) != _comparable(new)],
        gone=[line for key, line in before.items() if key not in now],
    )
    _pair_edits(found, list(before.values()), list(now.values()))
    return found


def _comparable(line: str) -> str:
    return AGO.sub("ago", plain_line(line))


def _not_in(lines: Sequence[str], others: Sequence[str]) -> list[str]:
    """The lines that `others` lacks. Identical lines cancel out first, and then those that only read alike."""
    keys: tuple[Callable[[str], object], ...] = (str, _comparable)
    for key in keys:
        shared = Counter(map(key, lines)) & Counter(map(key, others))
        lines, others = _without(lines, shared.copy(), key), _without(others, shared, key)
    return list(lines)


def _without(lines: Sequence[str], counts: Counter[object], key: Callable[[str], object]) -> list[str]:
    kept = []
    for line in lines:
        counts[key(line)] -= 1
        if counts[key(line)] < 0:
            kept.append(line)
    return kept


def _pair_edits(found: Differences, before: Sequence[str], now: Sequence[str]) -> None:
    """Moves each added line that is a gone line in other words to `edited`, the surest signs first."""
    for key in (first_link, _without_numbers, _head):
        if not (found.added and found.gone):
            return
        counts = Counter(map(key, before)) | Counter(map(key, now))
        gone = {name: line for line in found.gone if (name := key(line)) and counts[name] == 1}
        pairs = [(old, line) for line in found.added if (old := gone.get(key(line)))]
        _take_pairs(found, [pair for pair in pairs if not _links_differ(*pair)])
    if len(found.added) * len(found.gone) <= MAX_COMPARISONS:
        _take_pairs(found, _pairs_by_likeness(found.gone, found.added))


def _pairs_by_likeness(gone: Sequence[str], added: Sequence[str]) -> list[tuple[str, str]]:
    unpaired = [_Line.of(line) for line in gone]
    pairs = []
    for new in map(_Line.of, added):
        if old := next((other for other in unpaired if _is_edit(other, new)), None):
            unpaired.remove(old)
            pairs.append((old.line, new.line))
    return pairs


def _take_pairs(found: Differences, pairs: Sequence[tuple[str, str]]) -> None:
    found.gone = _without(found.gone, Counter(old for old, _ in pairs), str)
    found.added = _without(found.added, Counter(new for _, new in pairs), str)
    found.edited += pairs


def _links_differ(old: str, new: str) -> bool:
    return _conflict(first_link(old), first_link(new))


def _conflict(old: str, new: str) -> bool:
    """Whether both are given, and differ."""
    return bool(old and new) and old != new


def _without_numbers(line: str) -> str:
    return _DIGITS.sub("0", _comparable(line))


def _head(line: str) -> str:
    return re.split(r"[:,(|·]| [-–—] ", _comparable(line))[0].strip()


class _Line(NamedTuple):
    line: str
    link: str
    text: str
    words: list[str]
    counts: Counter[str]
    first_number: str
    counted: str  # the words of a line that is only a count, such as "4 comments" or "$12.00"

    @classmethod
    def of(cls, line: str) -> "_Line":
        text, wording = _comparable(line).casefold(), _without_numbers(line)
        words, number = re.findall(r"\w+", text), _DIGITS.search(text)
        counted = wording.rstrip("s") if re.fullmatch(r"\W*0\W*(?:[^\W\d]+(?: [^\W\d]+)?)?", wording) else ""
        return cls(line, first_link(line), text, words, Counter(words), number[0] if number else "", counted)


def _is_edit(old: _Line, new: _Line) -> bool:
    if _conflict(old.link, new.link):
        return False
    if new.counted and new.counted == old.counted:
        return True
    if _conflict(old.first_number, new.first_number):
        return False  # among like lines, the first number says which one it is
    shared = (old.counts & new.counts).total()
    likeness = 2 * shared / (len(old.words) + len(new.words) or 1)
    is_reworded = likeness >= (0.7 if is_entry(new.line) else 0.6) or shared == len(old.words)
    if likeness >= 0.85 or (is_reworded and old.words[:1] == new.words[:1]):
        return True
    if max(len(old.text), len(new.text)) > MAX_RESPELLED_CHARS:
        return False
    spelling = SequenceMatcher(None, old.text, new.text)
    return spelling.quick_ratio() >= 0.88 and spelling.ratio() >= 0.88


def _edit_in_words(old: str, new: str) -> str:
    """Shows a line as it is and as it was. A long one is cut to its beginning and the words around each change."""
    was, text = plain_line(old), plain_line(new)
    if max(len(was), len(text)) > SHOWN_CHARS:
        old_words, words = was.split(), text.split()
        groups = list(SequenceMatcher(None, old_words, words).get_grouped_opcodes(SHOWN_WORDS))
        was = _excerpt(old_words, [(group[0][1], group[-1][2]) for group in groups])
        text = _excerpt(words, [(group[0][3], group[-1][4]) for group in groups])
    return f"Now: {one_line(text, SHOWN_CHARS)}\nWas: {one_line(was, SHOWN_CHARS)}"


def _excerpt(words: Sequence[str], spans: Sequence[tuple[int, int]]) -> str:
    kept = {*range(SHOWN_WORDS), *(at for start, end in spans for at in range(start, end))}
    return re.sub(r"…(?: …)+", "…", " ".join(word[-60:] if at in kept else "…" for at, word in enumerate(words)))
