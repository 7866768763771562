"""Schedules, their runs, and the notices that they send."""

from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import Field

from openfang.core.data import Data, Json

FOLLOW_UP_CHAT = "watch-"  # with a schedule's id, the chat of the tasks that its condition starts


class Timing(Data, frozen=True):
    """When to run: by `cron`, else at `start`, and then every so many `seconds` or calendar `days` if given."""

    timezone: str
    start: datetime
    cron: str | None = None
    seconds: int = 0
    days: int = 0


ConditionKind = Literal[
    "below", "above", "drops", "rises", "back in stock", "new item", "any change", "appears", "goes", "possible"
]


class Condition(Data, frozen=True):
    kind: ConditionKind
    name: str = ""  # of the value or product that it is about
    amount: Decimal | None = None  # the limit, or how far the value must drop or rise
    unit: str = ""  # as it was typed, such as "$", "EUR" or "%"
    currency: str | None = None  # the likeliest one that the unit stands for
    or_equal: bool = False
    text: str = ""  # what is to appear or go

    @property
    def is_about_a_number(self) -> bool:
        return self.kind in ("below", "above", "drops", "rises")

    @property
    def is_about_text(self) -> bool:
        return self.kind in ("appears", "goes")


class Schedule(Data, frozen=True):
    id: str
    hand: str
    spec: str
    prompt: str
    rule: Timing
    url: str | None = None  # the page that was open when it was asked for
    when: str | None = None
    condition: Condition | None = None
    then: str | None = None  # the task that the condition starts
    workflow: str
    enabled: bool = True
    next_run: datetime | None
    created_at: datetime
    baseline: Json | None = None  # the last good reading
    failures: int = 0  # attempts in a row
    failed_runs: int = 0
    failure_told_at: datetime | None = None
    has_told_of_wall: bool = False  # since the last good run

    @property
    def tries_until_done(self) -> bool:
        return self.condition is not None and self.condition.kind == "possible"

    @property
    def is_watch(self) -> bool:
        return self.condition is not None and not self.tries_until_done


RunStatus = Literal["running", "waiting", "retrying", "done", "unknown", "failed", "interrupted", "skipped"]
UNFINISHED: tuple[RunStatus, ...] = ("running", "waiting", "retrying")


class ValueRead(Data, frozen=True):
    label: str
    text: str  # as the page showed it
    amount: Decimal
    unit: str


class Run(Data, frozen=True):
    schedule_id: str
    due_at: datetime
    status: RunStatus = "running"
    by_hand: bool = False
    attempt: int = 1
    owner: str
    task_id: str | None = None
    waits_for: str | None = None  # what the person was last told about
    retry_at: datetime | None = None
    summary: str = ""
    value: ValueRead | None = None  # the number that its watch is on
    unread_shops: list[str] = Field(default_factory=list)  # of a comparison, those that gave no answer


class Undelivered(Data, frozen=True):
    """An address in notify.urls that a notice has not reached."""

    scheme: str
    error: str
    retry_at: datetime | None  # None: it was given up


class Notice(Data, frozen=True):
    id: int | None = None
    kind: Literal["news", "failure", "recovery", "waiting"]
    title: str
    body: str
    schedule_id: str | None = None
    task_id: str | None = None
    created_at: datetime
    read: bool = False
    delivered_to: list[str] = Field(default_factory=list)  # digests: an address may hold a token
    attempts: int = 0
    undelivered: list[Undelivered] = Field(default_factory=list)
