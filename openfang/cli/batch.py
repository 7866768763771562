"""`run --each`: one task a row. The results file is also the journal that lets a second run go on."""

import contextlib
import csv
import hashlib
import io
import json
import re
import secrets
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from openfang.cli.rows import Row, column_key
from openfang.client import Client, Failed, Json
from openfang.core.files import write_atomically
from openfang.core.spreadsheet import csv_text
from openfang.core.text import one_line, plain_text

SLOT = re.compile(r"\{\{(?!vault:)([^{}]+)\}\}|(?<!\{)\{(?!vault:)([^{}]+)\}(?!\})")
FAILURES_IN_A_ROW = 3
OUTCOME = ("status", "confirmation", "task_id", "row_key")
SETTLED = ("done", "check")  # never run again; "check" sent a form and then failed
BAR_WIDTH = 24


def slots_in(task: str) -> list[str]:
    return [double or single for double, single in SLOT.findall(task)]


def task_for(template: str, row: Row) -> str:
    """Raises KeyError for an empty cell that the task needs: no value is made up."""
    cells = {column_key(name): value for name, value in row.items() if value}
    if slots_in(template):
        return SLOT.sub(lambda slot: cells[column_key(slot[1] or slot[2])], template)
    details = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in row.items() if value)
    return f"{template.rstrip('. :')} with {', '.join(details)}"


class Shortcut:
    """Once a model has sent one row, the rows that fill the same columns replay what it did."""

    def __init__(self, client: Client, task: str, url: str | None) -> None:
        self._client, self._job = client, [task, url]
        self._slots = {column_key(slot) for slot in slots_in(task)}

    def taken(self, row: Row, request: Json) -> Json:
        cells, name = self._workflow_for(row)
        with contextlib.suppress(Failed):
            self._client.get(f"/api/workflows/{name}")
            return request | {"task": f"workflow:{name}", "url": None, "parameters": cells}
        return request

    def learn(self, row: Row, result: Json) -> None:
        cells, name = self._workflow_for(row)
        if result["ok"] and result["submitted"] and result["usage"]["model_calls"]:
            with contextlib.suppress(Failed):  # this row does not show how to do the others, but the next one may
                self._client.request("PUT", f"/api/workflows/{name}", {"task": result["id"], "row": cells})

    def _workflow_for(self, row: Row) -> tuple[Row, str]:
        cells = {column_key(name): value for name, value in row.items() if value}
        cells = {key: value for key, value in cells.items() if key in self._slots or not self._slots}
        return cells, f"each-{hashlib.sha256(json.dumps([*self._job, *sorted(cells)]).encode()).hexdigest()[:8]}"


class Batch:
    def __init__(
        self,
        client: Client,
        rows: list[Row],
        results: Path,
        request_for: Callable[[Row], Json],
        shortcut: Shortcut | None,
    ) -> None:
        self._client, self._rows, self._path, self._request_for = client, rows, results, request_for
        self._shortcut = shortcut
        earlier, seen = _read_journal(results), Counter[str]()
        self.outcomes: list[Json] = []
        for row in rows:
            digest = hashlib.sha256(json.dumps(sorted(filter(None, row.values()))).encode()).hexdigest()[:16]
            seen[digest] += 1
            key = f"r{digest}-{seen[digest]}"
            self.outcomes.append(earlier.pop(key, dict(zip(OUTCOME, ("not run", "", "", key), strict=True))))
        # Rows that have left the file stay on record, in case they come back.
        self._absent = [outcome for outcome in earlier.values() if outcome["task_id"]]
        self._lock = threading.Lock()
        self._failures = 0
        self._interrupted = False

    @property
    def gave_up(self) -> bool:
        return self._failures >= FAILURES_IN_A_ROW

    def run(self, parallel: int) -> None:
        self._note({}, {})
        with ThreadPoolExecutor(parallel) as pool:
            try:
                list(pool.map(self._do, self._rows, self.outcomes))
            finally:
                self._interrupted = True  # the rows under way finish, and no other starts
                print(file=sys.stderr)

    def _do(self, row: Row, outcome: Json) -> None:
        if outcome["task_id"] and outcome["status"] not in SETTLED:
            self._catch_up(outcome)
        if outcome["status"] in (*SETTLED, "waiting") or self.gave_up or self._interrupted:
            return
        try:
            request = self._request_for(row)
        except KeyError as empty:
            self._note(outcome, {"status": "skipped", "confirmation": f"The column {empty} is empty."})
            return
        self._note(outcome, {"status": "started", "task_id": secrets.token_hex(6), "confirmation": ""})
        sent = self._shortcut.taken(row, request) if self._shortcut else request
        self._record(outcome, result := self._client.post("/api/tasks", sent, id=outcome["task_id"]))
        if self._shortcut and sent is request:
            self._shortcut.learn(row, result)
        self._failures = 0 if outcome["status"] == "done" else self._failures + 1

    def _catch_up(self, outcome: Json) -> None:
        """An earlier run began this row. What came of it?"""
        try:
            while (result := self._client.get(f"/api/tasks/{outcome['task_id']}"))["status"] == "running":
                time.sleep(0.5)
        except Failed as failed:
            if not str(failed).startswith("There is no task"):
                raise
            return
        self._record(outcome, result)

    def _record(self, outcome: Json, result: Json) -> None:
        status = "done" if result["ok"] else "check" if result["submitted"] else "failed"
        status = "waiting" if result["status"] == "needs_human" else status
        said = json.dumps(result["data"]) if result["ok"] and not result["answer"] else plain_text(result["answer"])
        self._note(outcome, {"status": status, "confirmation": one_line(said, 1000)})

    def _note(self, outcome: Json, changes: Json) -> None:
        with self._lock:
            outcome.update(changes)
            names = list(self._rows[0])
            pairs = [*zip(self._rows, self.outcomes, strict=True), *(({}, absent) for absent in self._absent)]
            lines = ([*(row.get(name) for name in names), *(each[name] for name in OUTCOME)] for row, each in pairs)
            write_atomically(self._path, "\ufeff" + csv_text([[*names, *OUTCOME], *lines]))
            self._draw()

    def _draw(self) -> None:
        counts = Counter(outcome["status"] for outcome in self.outcomes)
        ended = len(self.outcomes) - counts["not run"] - counts["started"]
        bar = ("#" * (BAR_WIDTH * ended // len(self.outcomes))).ljust(BAR_WIDTH, "-")
        print(f"\r[{bar}] {ended}/{len(self.outcomes)}, {counts['done']} done", end="", file=sys.stderr, flush=True)


def _read_journal(path: Path) -> dict[str, Json]:
    if not path.exists():
        return {}
    text = path.read_text("utf-8-sig", errors="replace")
    if not (header := re.search(rf"status(.){'.'.join(OUTCOME[1:])}$", text.partition("\n")[0])):
        raise Failed(f"{path} exists and is no results file of ours. Move it, or give --results.", 2)
    lines = list(csv.reader(io.StringIO(text), delimiter=header[1]))[1:]
    return {
        line[-1]: dict(zip(OUTCOME, line[-len(OUTCOME) :], strict=True)) for line in lines if len(line) >= len(OUTCOME)
    }
