"""`run --each`: one task a row."""

import contextlib
import hashlib
import json
import re
import secrets
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from openfang.cli.grid import column_key
from openfang.cli.results_file import SETTLED, Results, RowResult, read_results
from openfang.cli.row_keys import Job, match_rows
from openfang.cli.rows import InputRow
from openfang.client import Client, Failed, Json
from openfang.core.text import one_line, plain_text

SLOT = re.compile(r"\{\{(?!vault:)([^{}]+)\}\}|(?<!\{)\{(?!vault:)([^{}]+)\}(?!\})")
FAILURES_IN_A_ROW = 3
BAR_WIDTH = 24


def slots_in(task: str) -> list[str]:
    return [double or single for double, single in SLOT.findall(task)]


def task_for(template: str, row: InputRow) -> str:
    """Fill a task's template from a row. Raises KeyError for an empty cell that it needs: no value is made up."""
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

    def request_for(self, row: InputRow, request: Json) -> Json:
        """Return a request that replays the learned workflow, or `request` itself if there is none yet."""
        cells, name = self._workflow_for(row)
        with contextlib.suppress(Failed):
            self._client.get(f"/api/workflows/{name}")
            return request | {"task": f"workflow:{name}", "url": None, "parameters": cells}
        return request

    def learn(self, row: InputRow, result: Json) -> None:
        """Save a row that a model sent as the workflow for the rows like it."""
        cells, name = self._workflow_for(row)
        if result["ok"] and result["submitted"] and result["usage"]["model_calls"]:
            with contextlib.suppress(Failed):  # this row does not show how to do the others, but the next one may
                self._client.request("PUT", f"/api/workflows/{name}", {"task": result["id"], "row": cells})

    def _workflow_for(self, row: InputRow) -> tuple[InputRow, str]:
        cells = {column_key(name): value for name, value in row.items() if value}
        cells = {key: value for key, value in cells.items() if key in self._slots or not self._slots}
        return cells, f"each-{hashlib.sha256(json.dumps([*self._job, *sorted(cells)]).encode()).hexdigest()[:8]}"


class RowBatch:
    def __init__(
        self,
        client: Client,
        job: Job,
        rows: list[InputRow],
        results: Path,
        request_for: Callable[[InputRow], Json],
        shortcut: Shortcut | None,
    ) -> None:
        self._client, self._request_for, self._shortcut = client, request_for, shortcut
        self._results = Results(results, list(rows[0]))
        # Rows that have left the file, or were of another task, stay on record in case they come back.
        self.entries, self._absent = match_rows(job, rows, read_results(results))
        self.counts = Counter(entry.status for entry in self.entries)
        self.done_before = self.counts["done"]
        self.unplaced: set[str] = set()  # the names of values that a form had no place for
        self._lock = threading.Lock()
        self._failures = 0
        self._interrupted = False

    @property
    def gave_up(self) -> bool:
        return self._failures >= FAILURES_IN_A_ROW

    def run(self, parallel: int) -> None:
        self._results.write(entry for entry in [*self.entries, *self._absent] if entry.status != "not run")
        self._draw()
        due = deque(entry for entry in self.entries if entry.status not in SETTLED)
        try:
            with ThreadPoolExecutor(parallel) as pool:
                try:
                    for worker in as_completed([pool.submit(self._work, due) for _ in range(parallel)]):
                        worker.result()
                finally:
                    self._interrupted = True  # the rows under way finish, and no other starts
        finally:
            with self._lock:
                self._results.write([*self.entries, *self._absent])
            print(file=sys.stderr)

    def _work(self, due: deque[RowResult]) -> None:
        while not self._interrupted:
            with self._lock:
                if not due:
                    return
                entry = due.popleft()
            self._do(entry)

    def _do(self, entry: RowResult) -> None:
        if entry.task_id:
            self._catch_up(entry)
        if entry.status in (*SETTLED, "waiting") or self.gave_up or self._interrupted:
            return
        try:
            request = self._request_for(entry.row)
        except KeyError as empty:
            self._note(entry, "skipped", f"The column {empty} is empty.")
            return
        entry.task_id = secrets.token_hex(6)
        self._note(entry, "started", "")
        sent = self._shortcut.request_for(entry.row, request) if self._shortcut else request
        result = self._client.post("/api/tasks", sent, id=entry.task_id)
        self._record(entry, result)
        if self._shortcut and sent is request:
            self._shortcut.learn(entry.row, result)
        self._failures = 0 if entry.status == "done" else self._failures + 1
        if not result["ok"] and isinstance(result["data"], dict):
            self.unplaced.update(result["data"].get("unplaced", ()))

    def _catch_up(self, entry: RowResult) -> None:
        """Record what came of a row that an earlier run began, waiting for its task if that still runs."""
        try:
            while (result := self._client.get(f"/api/tasks/{entry.task_id}"))["status"] == "running":
                time.sleep(0.5)
        except Failed as failed:
            if failed.status != 404:
                raise
            return
        self._record(entry, result)

    def _record(self, entry: RowResult, result: Json) -> None:
        said = json.dumps(result["data"]) if result["ok"] and not result["answer"] else plain_text(result["answer"])
        self._note(entry, _status_of(result), one_line(said, 1000))

    def _note(self, entry: RowResult, status: str, confirmation: str) -> None:
        with self._lock:
            self.counts[entry.status] -= 1
            self.counts[status] += 1
            entry.status, entry.confirmation = status, confirmation
            self._results.append(entry)
            self._draw()

    def _draw(self) -> None:
        total = len(self.entries)
        ended = total - self.counts["not run"] - self.counts["started"]
        bar = ("#" * (BAR_WIDTH * ended // total)).ljust(BAR_WIDTH, "-")
        print(f"\r[{bar}] {ended}/{total}, {self.counts['done']} done", end="", file=sys.stderr, flush=True)


def _status_of(result: Json) -> str:
    if result["status"] == "needs_human":
        return "waiting"
    if result["ok"]:
        return "done"
    return "check" if result["submitted"] else "failed"
