"""`run --each`: from its flags and its CSV to a batch, and from the batch to a report."""

import contextlib
import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from openfang.cli.batch import RowBatch, Shortcut, slots_in, task_for
from openfang.cli.grid import column_key
from openfang.cli.output import show
from openfang.cli.parser import Args
from openfang.cli.row_keys import Job
from openfang.cli.rows import InputRow, read_rows
from openfang.client import Client, Failed, Json, quote
from openfang.core.tasks import named_workflow
from openfang.system.home import Home

MAX_PARALLEL = 16


def run_each(args: Args, client: Client, request: Json) -> int:
    if not 1 <= args.parallel <= MAX_PARALLEL or (args.parallel > 1 and not args.throwaway):
        raise Failed(
            f"--parallel is 1 to {MAX_PARALLEL}, and needs --throwaway: rows on one profile would share a cart.", 2
        )
    workflow = named_workflow(args.task)
    if workflow:  # a parameter's recorded value belongs to another row, so each needs a column or a --set
        recorded = client.get(f"/api/workflows/{quote(workflow)}").get("parameters", {})
        wanted = [name for name in recorded if name not in request["parameters"]]
    else:
        wanted = slots_in(f"{args.task} {args.url or ''}")
    rows = read_rows(args.each, wanted, encoding=args.encoding, sheet=args.sheet)
    if missing := [name for name in wanted if column_key(name) not in map(column_key, rows[0])]:
        fix = f" Add the column, or give --set {missing[0]}=VALUE." if workflow else ""
        raise Failed(f"{args.each} has no column {missing[0]!r}. It has: {', '.join(rows[0])}.{fix}", 2)

    def request_for(row: InputRow) -> Json:
        if workflow:
            cells = {column_key(name): value for name, value in row.items()}
            return request | {"parameters": {name: cells[column_key(name)] for name in wanted} | request["parameters"]}
        url = {"url": task_for(args.url, row)} if slots_in(args.url or "") else {}
        return request | url | {"task": task_for(args.task, row)}

    if args.dry_run:
        return _show_plan(args, rows, request_for)
    results = args.results or args.each.with_suffix(".results.csv")
    may_replay = args.replay and not (workflow or args.schema or slots_in(args.url or ""))
    uses_every_column = not workflow and not slots_in(args.task)
    columns = {column_key(name) for name in (rows[0] if uses_every_column else wanted)}
    job = Job(args.task, args.url, request["parameters"], columns)
    shortcut = Shortcut(client, args.task, args.url) if may_replay else None
    with _locking(results):
        batch = RowBatch(client, job, rows, results, request_for, shortcut)
        batch.run(args.parallel)
    unplaced = set(map(column_key, batch.unplaced)) if uses_every_column else set()
    return _report(args, client, batch, results, [name for name in rows[0] if column_key(name) in unplaced])


@contextlib.contextmanager
def _locking(results: Path) -> Iterator[None]:
    """Lock the results file, since two batches at once would each send the rows that neither has on record yet."""
    home = Home.from_environment()
    home.make_private()
    name = hashlib.sha256(bytes(results.resolve())).hexdigest()[:16]
    try:
        with FileLock(home.data / f"each-{name}.lock", blocking=False):
            yield
    except Timeout:
        raise Failed(f"Another batch is writing {results}. Wait for it, or stop it.", 2) from None


def _report(args: Args, client: Client, batch: RowBatch, results: Path, unplaced: list[str]) -> int:
    counts = +batch.counts  # without the statuses that no row has
    ok = counts["done"] == len(batch.entries)
    lines = [", ".join(f"{count} {status}" for status, count in counts.items()) + f". Results: {results}"]
    if batch.done_before:
        lines.append(f"{batch.done_before} of them had been done by an earlier run.")
    if unplaced:
        lines.append(
            f"The form has no place for what is in: {', '.join(unplaced)}. Correct those cells, name the column "
            f"as the form does, or delete it from {args.each} if it is only for you."
        )
    if batch.gave_up:
        lines.append("Stopped after repeated failures.")
    if not ok:
        lines.append("The same command goes on from here.")
    reply = {"ok": ok, "error": None if ok else " ".join(lines), "results": str(results), "counts": counts}
    if waiting := next((entry for entry in batch.entries if entry.status == "waiting"), None):
        task = client.get(f"/api/tasks/{waiting.task_id}")
        reply |= {name: task.get(name) for name in ("needHuman", "approval")}
    show(args, reply | {"rows": [entry.outcome for entry in batch.entries]}, "\n".join(lines))
    if ok:
        return 0
    return 3 if waiting else 1


def _show_plan(args: Args, rows: list[InputRow], request_for: Callable[[InputRow], Json]) -> int:
    def plan(row: InputRow) -> str:
        try:
            request = request_for(row)
        except KeyError as empty:
            return f"(skipped: the column {empty} is empty)"
        return " ".join([request["task"], *(f"{name}={value}" for name, value in request["parameters"].items())])

    plans = [plan(row) for row in rows]
    show(args, plans, "\n".join(plans))
    return 0
