"""What a finished attempt means for its schedule: retry or not, and whether there is anything to say. Pure."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from openfang.core.schedules import Condition, Notice, Run, RunStatus, Schedule
from openfang.core.text import one_line, plain_text, printable
from openfang.schedule import watches
from openfang.schedule.watches import News, Reading

RETRY_DELAYS = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=20))
WATCH_FAILURES_TO_TELL = 3  # a site's one bad answer is no news
RUNS_TO_REMIND = 5
REMINDER_INTERVAL = timedelta(days=7)
MAX_NEWS = 12


class Verdict(NamedTuple):
    """The schedule as it is to be, and what is stored with it in one transaction."""

    schedule: Schedule
    runs: Sequence[Run] = ()
    notices: Sequence[Notice] = ()


class Judgement(NamedTuple):
    verdict: Verdict
    alert: News | None = None  # what met a watch's condition, and starts its follow-up


@dataclass(frozen=True)
class Attempt:
    ok: bool
    answer: str
    reading: Reading | None = None
    _: KW_ONLY
    committed: bool = False  # it sent a form, or may have
    interrupted: bool = False
    declined: bool = False
    only_learned: bool = False  # it read nothing that a later run could be compared with
    too_early: bool = False  # the site works, but does not offer yet what the task needs


def judge_attempt(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Judgement:
    if schedule.tries_until_done:
        return Judgement(_judge_try(schedule, run, attempt, now))
    if attempt.declined:
        return Judgement(Verdict(schedule, [_ended(run, "skipped", attempt.answer)]))
    if not attempt.ok:
        return Judgement(_failed(schedule, run, attempt, now))
    condition, reading = schedule.condition, attempt.reading
    if condition and not attempt.only_learned and not (reading and watches.can_judge(condition, reading)):
        problem = f'The page showed nothing to check "{schedule.when}" against.'
        return Judgement(_failed(schedule, run, Attempt(False, problem, committed=attempt.committed), now))
    return _succeeded(schedule, run, attempt, now)


def _succeeded(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Judgement:
    condition = schedule.condition
    before = Reading.model_validate(schedule.baseline) if schedule.baseline else None
    reading = watches.merged(before, attempt.reading) if attempt.reading else before
    found = watches.news(condition or Condition(kind="any change"), before, reading) if reading else []
    fetched_nothing = reading is not None and reading.files == []
    is_first_result = before is None and not fetched_nothing

    notices = []
    if schedule.failure_told_at:
        notices.append(notice(schedule, run, "recovery", "Working again", "The last run succeeded.", now))
    if condition and found:
        notices.append(notice(schedule, run, "news", one_line(found[0].text, 100), _listed(found, attempt), now))
    elif not condition and (found or is_first_result or attempt.committed):
        notices.append(notice(schedule, run, "news", "Done", plain_text(attempt.answer), now))
    verdict = Verdict(_healthy(schedule, reading), [_ended(run, "done", attempt.answer)], notices)
    return Judgement(verdict, found[0] if condition and found else None)


def _listed(found: Sequence[News], attempt: Attempt) -> str:
    told = [*found[:MAX_NEWS], *watches.cheapest(attempt.reading or Reading())]
    lines = [f"{one_line(each.text, 300)}\n{each.url or ''}".strip() for each in told]
    if len(found) > MAX_NEWS:
        lines.append(f"And {len(found) - MAX_NEWS} more.")
    return "\n".join(lines)


def _healthy(schedule: Schedule, reading: Reading | None) -> Schedule:
    baseline = reading and reading.model_dump(mode="json")
    return schedule.model_copy(update={"failures": 0, "failed_runs": 0, "failure_told_at": None, "baseline": baseline})


def _judge_try(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Verdict:
    """The task is to be done once, so whatever may have done it ends the tries."""
    if (attempt.too_early or attempt.declined) and not attempt.committed:
        ended = _ended(run, "skipped" if attempt.declined else "done", attempt.answer)
        return Verdict(_healthy(schedule, attempt.reading), [ended])
    if attempt.ok:
        told = notice(schedule, run, "news", f"Done: {one_line(schedule.prompt, 80)}", plain_text(attempt.answer), now)
        finished = _healthy(schedule, None).model_copy(update={"next_run": None})
        return Verdict(finished, [_ended(run, "done", attempt.answer)], [told])
    schedule = schedule.model_copy(update={"baseline": None})
    if attempt.committed:
        schedule = schedule.model_copy(update={"enabled": False, "next_run": None})
        attempt = replace(attempt, answer=f"{attempt.answer}\n\nPaused until `openfang cron enable {schedule.id}`.")
    return _failed(schedule, run, attempt, now)


def _failed(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Verdict:
    schedule = schedule.model_copy(update={"failures": schedule.failures + 1})
    if retry_at := _retry_time(schedule, run, attempt, now):
        return Verdict(schedule, [_ended(run, "retrying", attempt.answer).model_copy(update={"retry_at": retry_at})])

    schedule = schedule.model_copy(update={"failed_runs": schedule.failed_runs + 1})
    body = plain_text(attempt.answer)
    if attempt.committed:
        body += "\nIt had sent a form, so it was not tried again. Check the site."
    if attempt.interrupted:
        told = notice(schedule, run, "failure", "Interrupted", body, now)
        return Verdict(schedule, [_ended(run, "interrupted", attempt.answer)], [told])
    ended = _ended(run, "unknown" if schedule.condition else "failed", attempt.answer)
    if not attempt.committed and not _is_time_to_tell(schedule, now):
        return Verdict(schedule, [ended])
    told = notice(schedule, run, "failure", "Still failing" if schedule.failure_told_at else "Failed", body, now)
    return Verdict(schedule.model_copy(update={"failure_told_at": now}), [ended], [told])


def _retry_time(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> datetime | None:
    if attempt.committed or attempt.interrupted or run.by_hand or run.attempt > len(RETRY_DELAYS):
        return None
    retry_at = now + RETRY_DELAYS[run.attempt - 1]
    return retry_at if schedule.next_run is None or retry_at < schedule.next_run else None


def _is_time_to_tell(schedule: Schedule, now: datetime) -> bool:
    if schedule.failure_told_at:
        return schedule.failed_runs == RUNS_TO_REMIND or now - schedule.failure_told_at >= REMINDER_INTERVAL
    return not schedule.condition or schedule.failures >= WATCH_FAILURES_TO_TELL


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
