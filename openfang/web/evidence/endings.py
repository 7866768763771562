"""Whether an answer that came with a reply's calls may stand, which spares the model a turn."""

from openfang.core.actions import NOW_COVERED
from openfang.core.conversation import Ending, ToolResult
from openfang.core.words import tokens

GO_ON = "The task has not ended: {why} Check the results, and go on or finish again."


def why_it_cannot_end(ending: Ending, results: list[ToolResult]) -> str | None:
    last = results[-1]
    if not all(result.ok for result in results):
        return "a call failed."
    if not ending.answer or not tokens(ending.shows):
        return "a finish beside other calls needs the outcome changed, an answer and shows."
    if any(result.facts.get("changed") is False for result in results):
        return "a call changed nothing."
    if last.facts.get("dialog") or any(sign in last.text for sign in (NOW_COVERED, "[covered]", "[invalid")):
        return "the page asks for more."
    if not any(_holds(line, ending.shows) for line in last.text.splitlines()):
        return "the last result does not hold those words."
    return None


def _holds(line: str, words: str) -> bool:
    """What has left the page is not shown, unless the words say "gone"."""
    wanted = set(tokens(words))
    return wanted <= set(tokens(line)) and (not line.startswith("- gone:") or "gone" in wanted)
