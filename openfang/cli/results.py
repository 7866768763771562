"""A task's progress and result, as lines of text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from openfang.cli.output import local_time, say, show, warn
from openfang.cli.parser import Args
from openfang.client import Client, Failed, Json
from openfang.core.text import one_line


def exit_code(result: Json) -> int:
    if result["ok"]:
        return 0
    return 3 if result["status"] == "needs_human" else 1


def footer(result: Json) -> str:
    ending = "Task completed." if result["ok"] else f"Task ended ({result['status']})."
    line = f"{ending} Pages visited: {result['pages_visited']} | Screenshots: {len(result['screenshots'])}"
    if (usage := result["usage"])["model_calls"]:
        line += f" | Model calls: {usage['model_calls']} | Tokens: {usage['input_tokens'] + usage['output_tokens']:,}"
        if usage["cost_usd"] is not None:
            line += f" | Cost: ${usage['cost_usd']:.4f}"
    return line


def how_to_answer(result: Json) -> str:
    need = result["needHuman"]
    if need == "payment":
        option = " [--not-a-payment]" if result["approval"]["exemption"] else ""
        how = f"`openfang approvals approve {result['approval']['id']}{option}`, or `reject`"
    elif need == "question":
        how = f"`openfang tasks answer {result['id']} TEXT`"
    else:
        how = f"`openfang tasks resume {result['id']}`"
    return f"NEEDS HUMAN ({need}): go on with {how}."


def result_text(result: Json) -> str:
    warnings = [f"Warning: {warning['message']}" for warning in result["warnings"]]
    last = how_to_answer(result) if result["status"] == "needs_human" else footer(result)
    return "\n\n".join(filter(None, [*warnings, result["answer"], last]))


def notices_text(notices: Iterable[Json]) -> str:
    """List notices oldest first, with each body indented so that it cannot pass for another notice."""
    return "\n\n".join(
        f"{local_time(notice['created_at'])}  {one_line(notice['title'])}\n{textwrap.indent(notice['body'], '    ')}"
        for notice in reversed(list(notices))
    )


def show_result(args: Args, result: Json) -> int:
    show(args, result, result_text(result))
    return exit_code(result)


class Narrator:
    """Prints a task as it runs, in the chat's line format."""

    def __init__(self, speaker: str = "Browser Hand", *, quiet: bool = False, channel: str = "cli") -> None:
        self._channel = channel
        self._speaker = speaker
        self._quiet = quiet
        self._streamed = ""
        self._turn_is_over = False
        self._warned: set[str] = set()

    def follow(self, client: Client, events: Iterable[Json]) -> Json:
        """Print a task's events, and return its result. Ctrl-C cancels the task, and gives that result."""
        task_id = None
        try:
            for event in events:
                task_id = event.get("task_id") or task_id
                if event["type"] == "result":
                    return self.finish(event["result"])
                if not self._quiet:
                    self._print(event)
        except KeyboardInterrupt:
            if task_id is None:
                raise
            return self.finish(client.post(f"/api/tasks/{task_id}/cancel", channel=self._channel))
        raise Failed("The daemon stopped before the task did. See `openfang tasks list`.")

    def finish(self, result: Json) -> Json:
        if self._quiet:
            return result
        answer, streamed = result["answer"], self._streamed.strip()
        self._end_stream()
        for warning in result["warnings"]:
            self._warn(warning["message"])
        declined = (result["approval"] or {}).get("state") == "rejected"
        if rest := answer.removeprefix(streamed).strip():
            say(f"{self._speaker}: {rest}" if declined or result["error"] else f"\n{rest}")
        if result["status"] != "needs_human" and not declined:
            say(f"\n{footer(result)}")
        return result

    def _print(self, event: Json) -> None:
        if event["type"] == "usage":
            self._turn_is_over = True
        elif event["type"] == "text":
            if self._turn_is_over:
                self._end_stream()
                self._turn_is_over = False
            say(event["text"] if self._streamed else f"\n{event['text']}", end="")
            self._streamed += event["text"]
        elif event["type"] == "progress":
            self._end_stream()
            say(f"{self._speaker}: {one_line(event['text'])}")
        elif event["type"] == "warning":
            self._end_stream()
            self._warn(event["message"])
        elif event["type"] == "step":
            self._end_stream()

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            warn(f"Warning: {one_line(message, 400)}")

    def _end_stream(self) -> None:
        if self._streamed:
            say()
        self._streamed = ""
