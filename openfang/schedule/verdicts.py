"""What a finished attempt means for its schedule: retry or not, and whether there is anything to say. Pure."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from openfang.core.schedules import Condition, Notice, Run, RunStatus, Schedule
from openfang.core.text import one_line, plain_text, printable
from openfang.schedule import watches
from openfang.schedule.watches import News, Reading

RETRY_DELAYS = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=20))
WATCH_FAILURES_TO_TELL = 3  # a site's one bad answer is no news
RUNS_TO_REMIND = 5
REMINDER_INTERVAL = timedelta(days=7)
MAX_NEWS = 12
_HEALTHY = {"failures": 0, "failed_runs": 0, "failure_told_at": None}

Verdict = tuple[Schedule, list[Run], list[Notice]]


@dataclass(frozen=True)
class Attempt:
    ok: bool
    answer: str
    reading: Reading | None = None
    committed: bool = False  # it sent a form, or may have
    interrupted: bool = False
    declined: bool = False
    only_learned: bool = False  # it read nothing that a later run could be compared with
    too_early: bool = False  # the site works, but does not offer yet what the task needs


def judge_attempt(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> tuple[Verdict, list[News]]:
    if schedule.tries_until_done:
        return _judge_try(schedule, run, attempt, now), []
    if attempt.declined:
        return (schedule, [_ended(run, "skipped", attempt.answer)], []), []
    if not attempt.ok:
        return _failed(schedule, run, attempt, now), []
    condition, reading = schedule.condition, attempt.reading
    if condition and not attempt.only_learned and not (reading and watches.can_judge(condition, reading)):
        problem = f'The page showed nothing to check "{schedule.when}" against.'
        return _failed(schedule, run, Attempt(False, problem, committed=attempt.committed), now), []

    notices = []
    if schedule.failure_told_at:
        notices.append(notice(schedule, run, "recovery", "Working again", "The last run succeeded.", now))
    before = Reading.model_validate(schedule.baseline) if schedule.baseline else None
    is_first = before is None and not (reading and reading.files == [])
    reading = watches.merged(before, reading) if reading else before
    found = watches.news(condition or Condition(kind="any change"), before, reading) if reading else []
    if condition and found:
        told = [*found[:MAX_NEWS], *watches.cheapest(attempt.reading or Reading())]
        lines = [f"{one_line(each.text, 300)}\n{each.url or ''}".strip() for each in told]
        more = [f"And {len(found) - MAX_NEWS} more."] * (len(found) > MAX_NEWS)
        notices.append(notice(schedule, run, "news", one_line(found[0].text, 100), "\n".join(lines + more), now))
    elif not condition and (found or is_first or attempt.committed):
        notices.append(notice(schedule, run, "news", "Done", plain_text(attempt.answer), now))
    schedule = schedule.model_copy(update=_HEALTHY | {"baseline": reading and reading.model_dump(mode="json")})
    return (schedule, [_ended(run, "done", attempt.answer)], notices), found if condition else []


def _judge_try(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Verdict:
    """The task is to be done once, so whatever may have done it ends the tries."""
    if (attempt.too_early or attempt.declined) and not attempt.committed:
        seen = attempt.reading and attempt.reading.model_dump(mode="json")
        schedule = schedule.model_copy(update=_HEALTHY | {"baseline": seen})
        return schedule, [_ended(run, "skipped" if attempt.declined else "done", attempt.answer)], []
    schedule = schedule.model_copy(update={"baseline": None})
    if attempt.ok:
        told = notice(schedule, run, "news", f"Done: {one_line(schedule.prompt, 80)}", plain_text(attempt.answer), now)
        return schedule.model_copy(update=_HEALTHY | {"next_run": None}), [_ended(run, "done", attempt.answer)], [told]
    if attempt.committed:
        schedule = schedule.model_copy(update={"enabled": False, "next_run": None})
        attempt = replace(attempt, answer=f"{attempt.answer}\n\nPaused until `openfang cron enable {schedule.id}`.")
    return _failed(schedule, run, attempt, now)


def _failed(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Verdict:
    schedule = schedule.model_copy(update={"failures": schedule.failures + 1})
    if run.attempt <= len(RETRY_DELAYS) and not (attempt.committed or attempt.interrupted or run.by_hand):
        retry_at = now + RETRY_DELAYS[run.attempt - 1]
        if schedule.next_run is None or retry_at < schedule.next_run:
            return schedule, [_ended(run, "retrying", attempt.answer).model_copy(update={"retry_at": retry_at})], []

    schedule = schedule.model_copy(update={"failed_runs": schedule.failed_runs + 1})
    told = schedule.failure_told_at
    if attempt.committed or attempt.interrupted:
        is_due = True
    elif told:
        is_due = schedule.failed_runs == RUNS_TO_REMIND or now - told >= REMINDER_INTERVAL
    else:
        is_due = not schedule.condition or schedule.failures >= WATCH_FAILURES_TO_TELL
    notices = []
    if is_due:
        title = "Interrupted" if attempt.interrupted else "Still failing" if told else "Failed"
        sent = "\nIt had sent a form, so it was not tried again. Check the site." * attempt.committed
        notices.append(notice(schedule, run, "failure", title, plain_text(attempt.answer) + sent, now))
        schedule = schedule if attempt.interrupted else schedule.model_copy(update={"failure_told_at": now})
    status: RunStatus = "interrupted" if attempt.interrupted else "unknown" if schedule.condition else "failed"
    return schedule, [_ended(run, status, attempt.answer)], notices


def _ended(run: Run, status: RunStatus, answer: str) -> Run:
    return run.model_copy(update={"status": status, "summary": one_line(plain_text(answer)), "retry_at": None})


def notice(
    schedule: Schedule,
    run: Run,
    kind: Literal["news", "failure", "recovery", "waiting"],
    title: str,
    body: str,
    now: datetime,
) -> Notice:
    is_own_title = kind == "news" and schedule.condition
    return Notice(
        kind=kind,
        title=title if is_own_title else f"{title}: {one_line(schedule.prompt, 80)}",
        body=printable(body)[:4000],
        schedule_id=schedule.id,
        task_id=run.task_id,
        created_at=now,
    )
