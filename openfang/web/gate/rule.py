"""A rule of the action layer, and what it decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from openfang.core.data import Data
from openfang.web.gate.sight import Sight, Signal

Verdict = Literal["harmless", "checkout", "spends"]
# What the network layer stops of the requests that the action causes. Each level stops what those above it do.
Trust = Literal[
    "keeps_card",  # an operation that completes an order
    "sure",  # a whole card number
    "known",  # an operation that is named as paying, where the page deals in money
    "choice",  # any change that is not named as routine, where something is at stake
    "unknown",  # any change, where something is at stake
    "doubted",  # any change that is not named as a look-up or as free, on any page
    "charged",  # any change that is not named as a look-up, on any page
]
TRUSTED: tuple[Trust, ...] = ("keeps_card", "sure", "known")
DISTRUSTED: tuple[Trust, ...] = ("doubted", "charged")


class Decision(Data, frozen=True):
    verdict: Verdict
    rule: str = ""
    reasons: list[str] = Field(default_factory=list)
    signals: list[str] = Field(default_factory=list)  # those that the rule needed
    trust: Trust = Field(default="known", exclude=True)
    stake: str | None = Field(default=None, exclude=True)  # why the action could take money, if it could
    in_doubt: bool = Field(default=False, exclude=True)  # a second reader is worth asking


@dataclass(frozen=True)
class Rule:
    """A verdict that holds if each of `when` is seen and none of `unless`. Of a tuple, any one will do."""

    name: str
    verdict: Verdict
    trust: Trust
    reason: str  # {} stands for what the first signal saw
    when: Sequence[Signal | tuple[Signal, ...]] = ()
    unless: Sequence[Signal] = ()
    in_doubt: bool = False

    def decide(self, sight: Sight) -> Decision | None:
        seen = []
        for needed in self.when:
            alternatives = needed if isinstance(needed, tuple) else (needed,)
            signal = next(filter(sight.sees, alternatives), None)
            if signal is None:
                return None
            seen.append(signal)
        if any(map(sight.sees, self.unless)):
            return None
        return Decision(
            verdict=self.verdict,
            rule=self.name,
            reasons=[self.reason.format(*map(sight.sees, seen))],
            signals=[signal.__name__ for signal in seen],
            trust=self.trust,
            in_doubt=self.in_doubt,
        )
