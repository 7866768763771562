"""What words mean, in every language at once. A language is one TOML file in this folder."""

import re
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from openfang.core.words import UNSPACED, Phrase, tokens

Topic = Literal[
    "controls", "verbs", "rows", "fields", "page", "money",
    "actions", "notices", "choices", "stock", "prices", "browsing", "months", "answers", "asides",
]  # fmt: skip
Meanings = dict[str, str]  # a meaning, and the first phrase that carried it
_SPACE_IN_UNSPACED = re.compile(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_SHORTEST_STEM = 4


class _Lexicon:
    def __init__(self) -> None:
        self._phrases: defaultdict[Phrase, set[str]] = defaultdict(set)
        self._stems: defaultdict[str, set[str]] = defaultdict(set)
        self._beginnings: set[Phrase] = set()

    def add(self, phrase: str, meaning: str) -> None:
        words = tokens(phrase)
        if phrase.endswith("*"):
            (stem,) = words
            self._stems[stem].add(meaning)
        elif words:
            self._phrases[words].add(meaning)
            self._beginnings.update(words[:length] for length in range(1, len(words) + 1))

    def read(self, words: Phrase) -> Meanings:
        """The longest phrase wins its words, so "payment methods" is never read as "payment"."""
        found: Meanings = {}
        start = 0
        while start < len(words):
            end, meanings = self._longest(words, start)
            for meaning in meanings:
                found.setdefault(meaning, _SPACE_IN_UNSPACED.sub("", " ".join(words[start:end])))
            start = end
        return found

    def _longest(self, words: Phrase, start: int) -> tuple[int, set[str]]:
        longest = None
        end = start + 1
        while end <= len(words) and words[start:end] in self._beginnings:
            if words[start:end] in self._phrases:
                longest = end, self._phrases[words[start:end]]
            end += 1
        if longest:
            return longest
        stems = (words[start][:length] for length in range(len(words[start]), _SHORTEST_STEM - 1, -1))
        return start + 1, next((self._stems[stem] for stem in stems if stem in self._stems), set())


@cache
def lexicons() -> dict[str, _Lexicon]:
    loaded: defaultdict[str, _Lexicon] = defaultdict(_Lexicon)
    languages = [file for file in files(__name__).iterdir() if file.name.endswith(".toml")]
    for file in languages:
        for topic, meanings in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for meaning, phrases in meanings.items():
                for phrase in phrases.split(","):
                    loaded[topic].add(phrase.strip(), meaning)
    return dict(loaded)


@lru_cache(maxsize=8192)
def meanings(topic: Topic, text: str) -> Meanings:
    """Return what the text means in a topic. Callers share the result, and must not change it."""
    return lexicons()[topic].read(tokens(text))


def first_phrase(said: Meanings, *wanted: str) -> str | None:
    """Return the phrase for the first of the wanted meanings that was said."""
    return next((said[meaning] for meaning in wanted if meaning in said), None)
