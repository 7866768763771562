"""The numbers in docs/limits.md are the code's own."""

import csv
import inspect
import re
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args

import pytest

from openfang.host.config.manifest import read_manifest

ROOT = Path(__file__).parent.parent
UNITS = {"MB": 10**6, "KB": 1024, "million": 10**6, "minutes": 60, "hour": 3600, "hours": 3600}
NUMBER = re.compile(rf"(\d+(?:,\d{{3}})*)(?: ({'|'.join(UNITS)})\b)?")
ROWS = dict(re.findall(r"^\| (?!what \|)(.+?) \| (.+) \|$", (ROOT / "docs/limits.md").read_text("utf-8"), re.MULTILINE))
HAND = read_manifest(ROOT / "hands/browser")


def code(name):
    return resolve_name(f"openfang.{name}")


def default(model, field):
    return code(model).model_fields[field].default


def bound(constraints, which):
    return next(getattr(each, which) for each in constraints if hasattr(each, which))


def field_bound(model, field, which="le"):
    return bound(code(model).model_fields[field].metadata, which)


def listed(route):
    return inspect.signature(code(f"server.routes.{route}")).parameters["limit"].default


def in_script(path, name):
    return int(re.search(rf"const {name} = (\d+);", (ROOT / "openfang/web/engine/js" / path).read_text("utf-8"))[1])


@cache
def limits():
    """For each row, its numbers in order, in bytes and seconds. A text names a constant; None is not checked."""
    run, batch, page = (
        "core.runs:RunRequest",
        "server.routes.automate.steps:Batch",
        code("web.task:PAGE_CHARS"),
    )
    pixels = get_args(code("server.routes.browse.pages:Pixels"))[1].metadata
    longest_name = max(n for n in range(1000) if re.match(code("core.tasks:NAME_PATTERN"), "a" * n))
    return {
        "a request": ["core.tasks:MAX_REQUEST_CHARS", "web.commands.parser:MAX_REQUEST_CHARS"],
        "the name of a chat, profile, workflow, hand or secret": [longest_name],
        "a TOML, schema or `.env` file; text piped to `chat`": ["system.text_files:MAX_TEXT_FILE_BYTES"],
        "a cookie or password file": ["web.door.references:MAX_BYTES"],
        "a file for `--each`": [
            "cli.grid:MAX_BYTES",
            "cli.grid:MAX_ROWS",
            "cli.csv_file:MAX_COLUMNS",
            "cli.grid:MAX_CELLS",
            csv.field_size_limit(),
            "cli.workbook:MAX_UNPACKED_BYTES",
        ],
        "its results file": ["cli.results_file:MAX_BYTES"],
        "a memory": ["host.tools.memory:MAX_KEY_CHARS", "host.tools.memory:MAX_VALUE_CHARS"],
        "an output schema": ["host.output_schema:MAX_SCHEMA_CHARS"],
        "an HTTP request": ["server.access:MAX_BODY_BYTES", "server.web_server:MAX_HEADER_BYTES"],
        "an environment variable passed to the daemon": ["client:MAX_VARIABLE_CHARS"],
        "a result's final page": [page["text"], page["markdown"], page["html"], field_bound(run, "max_chars")],
        "an outline": ["web.engine.performer:DEFAULT_BUDGET"],
        "a prompt": ["host.models.wire:LARGEST_PROMPT"],
        "`web_fetch`": ["web.door.fetch:MAX_BYTES", "web.door.fetch:MAX_REDIRECTS"],
        "a file that a tool or a watch reads": ["system.documents:MAX_FILE_BYTES", "host.tools.paging:PART_CHARS"],
        "a download": ["core.policy:DEFAULT_DOWNLOAD_MB"],
        "a page in the browser": [None],  # tests/engine/test_outline.py opens one so deep
        "result pages of one search": ["web.skills.search:MAX_RESULT_PAGES", "web.skills.search:MAX_UNSORTED_PAGES"],
        "a quantity": ["web.tools.shopping:MAX_QUANTITY"],
        "web search results": ["web.tools.research:MAX_RESULTS"],
        "words in a memory search": ["host.store.memory:MAX_QUERY_WORDS"],
        "a page's text that a watch compares": ["web.watches.jobs:MAX_PAGE_CHARS"],
        "a viewport": [bound(pixels, "ge"), bound(pixels, "le")],
        "tasks, notices or a schedule's runs in a listing": [
            listed("tasks:tasks"),
            None,
            None,
            listed("knowledge:history"),
            "server.lists:MAX_LISTED",
        ],
        "events that wait for a slow viewer or the database": ["host.bus:MAX_BACKLOG"],
        "history, screenshots, logs": ["host.retention:KEPT_PICTURES"],
        "steps of `run`": [default(run, "max_steps"), field_bound(run, "max_steps")],
        "steps of a chat task": [
            HAND.agent.max_iterations,
            field_bound("host.config.hands:AgentTable", "max_iterations"),
        ],
        "pages of a task": [int(each.default) for each in HAND.settings if each.key == "max_pages_per_task"],
        "a workflow": [
            "web.workflows.format:MAX_DEPTH",
            "web.workflows.checking:MAX_UNROLLED_STEPS",
            "web.workflows.run.calls:MAX_CALLS",
        ],
        "repairs in one replay": ["web.workflows.run.interpreter:MAX_REPAIRS"],
        "a reading": ["web.skills.records:MAX_PAGES", in_script("scene/records.js", "MAX_ROWS")],
        "steps of `automate`": [field_bound(batch, "steps", "max_length")],
        "moves in a checkout": ["web.skills.checkout:MAX_MOVES"],
        "steps kept for rebuilding a checkout": ["web.door.trail:MAX_STEPS"],
        "hops in a knowledge query": ["host.tools.knowledge:MAX_DEPTH"],
        "schedules": ["host.schedule.book:MAX_SCHEDULES"],
        "attempts at a task whose workers die": ["host.fleet.worker:MAX_ATTEMPTS"],
        "`run`": [default(run, "max_seconds"), field_bound(run, "max_seconds", "ge"), field_bound(run, "max_seconds")],
        "a schedule's run": ["web.watches.jobs:RUN_SECONDS"],
        "a navigation": [default("core.policy:Policy", "timeout_seconds")],
        "a wait step": [field_bound("core.actions:Wait", "seconds")],
        "the wait for a download": ["web.engine.windows:_DOWNLOAD_SECONDS"],
        "a bank's check": ["web.door.payment:BANK_CHECK_SECONDS"],
        "an `automate` batch": [field_bound(batch, "timeout") / 1000],
        "waiting for a page to finish drawing": ["web.engine.tab:_DRAWING_SECONDS"],
        "a shop's answer to a payment": ["web.door.payment:PATIENCE_SECONDS"],
        "an approval": [default("host.config.main_file:ApprovalsTable", "expire_hours")],
        "a secret typed into chat": [code("host.vault.vault:ABSORBED_LIFETIME").total_seconds()],
        "a web search": ["web.search_engines:TIMEOUT_SECONDS"],
        "the keyring's prompt; a vault entry's command": [
            "host.vault.system_keyring:PROMPT_SECONDS",
            "host.vault.command:ANSWER_SECONDS",
            "host.vault.command:MAX_BYTES",
        ],
        "an MCP call's wait for a task": ["mcp.waiting:WAIT_SECONDS"],
        "a locked or restarting database": ["host.store.database:LOCK_WAIT_SECONDS"],
        "schedule runs at once": ["host.schedule.scheduler:MAX_PARALLEL_RUNS"],
        "`--each` rows at once": [None, "cli.each:MAX_PARALLEL", "cli.batch:FAILURES_IN_A_ROW"],
        "tasks at once on a worker": [None, "cli.commands.worker:MAX_SLOTS"],
        "tasks at once at one site, over all workers": [default("host.config.main_file:WorkersTable", "per_site")],
    }


def numbers_in(cell):
    return [int(digits.replace(",", "")) * UNITS.get(unit, 1) for digits, unit in NUMBER.findall(cell)]


def test_every_row_with_a_number_is_checked():
    assert {what for what, cell in ROWS.items() if numbers_in(cell)} == limits().keys()


@pytest.mark.parametrize("what", [what for what, cell in ROWS.items() if numbers_in(cell)])
def test_a_documented_limit_is_the_codes(what):
    for documented, limit in zip(numbers_in(ROWS[what]), limits()[what], strict=True):
        if limit is not None:
            assert documented == (code(limit) if isinstance(limit, str) else limit)
