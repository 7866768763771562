"""Anthropic's documented rule for its prompt cache, applied to recorded requests.

The prefix is the tools, the system prompt and the messages, in blocks. A mark writes the prefix that ends at it. It
reads the longest one that was written at it, or at one of the 19 blocks before. A token is taken as 4 characters.
"""

import json
from itertools import accumulate

from tests.support.providers.rules import blocks_of, unmarked

LOOKBACK = 20
SHORTEST_PREFIX = 1024


def _blocks(body):
    return [*body["tools"], *body["system"], *(block for message in body["messages"] for block in blocks_of(message))]


def _prefixes(body):
    return list(accumulate(json.dumps(unmarked(block), sort_keys=True) for block in _blocks(body)))


def tokens_in(body):
    return len(_prefixes(body)[-1]) // 4


def tokens_read_from_cache(bodies):
    written, read = set(), 0
    for body in bodies:
        prefixes = _prefixes(body)
        marks = [index for index, block in enumerate(_blocks(body)) if "cache_control" in json.dumps(block)]
        seen = [prefix for mark in marks for prefix in prefixes[max(0, mark + 1 - LOOKBACK) : mark + 1]]
        read += max((len(prefix) // 4 for prefix in seen if prefix in written), default=0)
        written |= {prefixes[mark] for mark in marks if len(prefixes[mark]) // 4 >= SHORTEST_PREFIX}
    return read
