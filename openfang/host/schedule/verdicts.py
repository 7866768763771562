"""What a finished attempt means for its schedule: retry or not, and whether there is anything to say. Pure."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from openfang.core.data import Json
from openfang.core.schedules import Notice, Run, RunStatus, Schedule
from openfang.core.text import one_line, plain_text, printable
from openfang.host.schedule.watches import judge
from openfang.host.schedule.watches.product_watch import cheapest
from openfang.host.schedule.watches.readings import CannotFire, CannotJudge, News, Reading, Wall

RETRY_DELAYS = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=20))
WATCH_FAILURES_TO_TELL = 3  # a site's one bad answer is no news
RUNS_TO_REMIND = 5
REMINDER_INTERVAL = timedelta(days=7)
MAX_NEWS, MAX_NEWS_CHARS = 12, 3400
MAX_SUMMARY_CHARS = 700
HEALTHY: Json = {"failures": 0, "failed_runs": 0, "failure_told_at": None, "has_told_of_wall": False}
_PART_IS_MISSING = "Part of the page is missing. That counts once the next run lacks it too."


class ScheduleChange(NamedTuple):
    """The schedule as it is to be, and what is stored with it in one transaction."""

    schedule: Schedule
    runs: Sequence[Run] = ()
    notices: Sequence[Notice] = ()


class Judgement(NamedTuple):
    verdict: ScheduleChange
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
    at_wall: bool = False  # it waited at a sign-in or a question until the next run came
    too_early: bool = False  # the site works, but does not offer yet what the task needs


def judge_attempt(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> Judgement:
    if schedule.tries_until_done:
        return Judgement(_judge_try(schedule, run, attempt, now))
    if attempt.declined:
        return Judgement(ScheduleChange(schedule, [_ended(run, "skipped", attempt.answer)]))
    if not attempt.ok:
        return Judgement(_failed(schedule, run, attempt, now))
    if schedule.condition and attempt.only_learned:  # what it learned is replayed at once, and that is judged
        return Judgement(ScheduleChange(schedule, [_retrying(run, attempt, now)]))
    if not (schedule.condition or attempt.reading):
        return _succeeded(schedule, run, attempt, None, now)
    try:
        finding = judge.judge(schedule, attempt.reading)
    except CannotJudge as problem:
        unjudged = Attempt(False, str(problem), committed=attempt.committed)
        has_never_judged = not schedule.baseline or Reading.model_validate(schedule.baseline).is_preview
        is_lasting = isinstance(problem, CannotFire) or (has_never_judged and not isinstance(problem, Wall))
        return Judgement(_failed(schedule, run, unjudged, now, is_lasting=is_lasting))
    return _succeeded(schedule, run, attempt, finding, now)


def _succeeded(
    schedule: Schedule, run: Run, attempt: Attempt, finding: judge.Finding | None, now: datetime
) -> Judgement:
    before = Reading.model_validate(schedule.baseline) if schedule.baseline else None
    reading, found = finding or (before, [])
    healthy = _healthy(schedule, reading)
    if schedule.condition and reading and reading.missed_once:
        held = schedule.model_copy(update={"baseline": healthy.baseline})
        return Judgement(ScheduleChange(held, [_ended(run, "unknown", _PART_IS_MISSING)]))
    fetched_nothing = reading is not None and reading.files == []
    is_first_result = before is None and not fetched_nothing

    notices = []
    if schedule.failure_told_at:
        notices.append(notice(schedule, run, "recovery", "Working again", "The last run succeeded.", now))
    alert = None
    if schedule.condition:
        if found:
            alert = found[0]
            title = one_line(alert.text.partition("\n")[0], 100)
            notices.append(notice(schedule, run, "news", title, _listed(found, attempt), now))
    elif found or is_first_result or attempt.committed:
        notices.append(notice(schedule, run, "news", "Done", plain_text(attempt.answer), now))
    ended = _ended(run, "done", judge.reads_in_words(healthy) or attempt.answer)
    unread = attempt.reading.unread_sites if attempt.reading else []
    ended = ended.model_copy(update={"value": judge.watched_value(healthy), "unread_shops": unread})
    return Judgement(ScheduleChange(healthy, [ended], notices), alert)


def _listed(found: Sequence[News], attempt: Attempt) -> str:
    """Lists as much of the news as a notice has room for."""
    entries = [f"{each.text[:450]}\n{each.url or ''}".strip() for each in found[:MAX_NEWS]]
    while len(entries) > 1 and sum(map(len, entries)) > MAX_NEWS_CHARS:
        entries.pop()
    more = [f"And {len(found) - len(entries)} more."] if len(found) > len(entries) else []
    offers = [f"{each.text}\n{each.url or ''}".strip() for each in cheapest(attempt.reading or Reading())]
    return "\n".join([*entries, *more, *offers])


def _healthy(schedule: Schedule, reading: Reading | None) -> Schedule:
    baseline = reading.model_dump(mode="json") if reading else None
    return schedule.model_copy(update=HEALTHY | {"baseline": baseline})


def _judge_try(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> ScheduleChange:
    """Judges a task that is tried until it is done once. Whatever may have done it ends the tries."""
    if (attempt.too_early or attempt.declined) and not attempt.committed:
        ended = _ended(run, "skipped" if attempt.declined else "done", attempt.answer)
        return ScheduleChange(_healthy(schedule, attempt.reading), [ended])
    if attempt.ok:
        told = notice(schedule, run, "news", f"Done: {one_line(schedule.prompt, 80)}", plain_text(attempt.answer), now)
        finished = _healthy(schedule, None).model_copy(update={"next_run": None})
        return ScheduleChange(finished, [_ended(run, "done", attempt.answer)], [told])
    schedule = schedule.model_copy(update={"baseline": None})
    if attempt.committed:
        schedule = schedule.model_copy(update={"enabled": False, "next_run": None})
        attempt = replace(attempt, answer=f"{attempt.answer}\n\nPaused until `openfang cron enable {schedule.id}`.")
    return _failed(schedule, run, attempt, now)


def _failed(
    schedule: Schedule, run: Run, attempt: Attempt, now: datetime, *, is_lasting: bool = False
) -> ScheduleChange:
    """Counts a failure, and retries or tells of it. One that `is_lasting` will not mend itself, so gets no retry."""
    schedule = schedule.model_copy(update={"failures": schedule.failures + 1})
    if not is_lasting and (retry_at := _retry_time(schedule, run, attempt, now)):
        return ScheduleChange(schedule, [_retrying(run, attempt, retry_at)])

    schedule = schedule.model_copy(update={"failed_runs": schedule.failed_runs + 1})
    body = plain_text(attempt.answer)
    if attempt.committed:
        body += "\nIt had sent a form, so it was not tried again. Check the site."
    if attempt.interrupted:
        told = notice(schedule, run, "failure", "Interrupted", body, now)
        return ScheduleChange(schedule, [_ended(run, "interrupted", attempt.answer)], [told])
    ended = _ended(run, "unknown" if schedule.condition else "failed", attempt.answer)
    is_urgent = attempt.committed or (is_lasting and not schedule.failure_told_at)
    if not is_urgent and not _is_time_to_tell(schedule, now):
        return ScheduleChange(schedule, [ended])
    if is_lasting:
        title = "Cannot be judged"
    elif schedule.failure_told_at:
        title = "Still failing"
    else:
        title = "Failed"
    told = notice(schedule, run, "failure", title, body, now)
    return ScheduleChange(schedule.model_copy(update={"failure_told_at": now}), [ended], [told])


def _retry_time(schedule: Schedule, run: Run, attempt: Attempt, now: datetime) -> datetime | None:
    """When to try again. None if this run gets no further try, or the next run comes first."""
    is_repeatable = not (attempt.committed or attempt.interrupted or attempt.at_wall)
    if not is_repeatable or run.by_hand or run.attempt > len(RETRY_DELAYS):
        return None
    retry_at = now + RETRY_DELAYS[run.attempt - 1]
    return retry_at if schedule.next_run is None or retry_at < schedule.next_run else None


def _is_time_to_tell(schedule: Schedule, now: datetime) -> bool:
    if schedule.failure_told_at:
        return schedule.failed_runs == RUNS_TO_REMIND or abs(now - schedule.failure_told_at) >= REMINDER_INTERVAL
    return not schedule.condition or schedule.failures >= WATCH_FAILURES_TO_TELL


def _ended(run: Run, status: RunStatus, answer: str) -> Run:
    summary = one_line(plain_text(answer), MAX_SUMMARY_CHARS if status == "unknown" else 200)
    return run.model_copy(update={"status": status, "summary": summary, "retry_at": None})


def _retrying(run: Run, attempt: Attempt, retry_at: datetime) -> Run:
    return _ended(run, "retrying", attempt.answer).model_copy(update={"retry_at": retry_at})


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
