"""Puts a schedule right after the machine's clock was set back. Pure."""

from datetime import datetime, timedelta

from openfang.core.schedules import Run, Schedule
from openfang.schedule.times import next_time
from openfang.schedule.verdicts import RETRY_DELAYS

# As in cron: after a smaller step back, a run at a fixed hour is not done a second time.
LARGEST_SMALL_STEP = timedelta(hours=3)


def corrected_next_run(schedule: Schedule, now: datetime) -> datetime | None:
    """None unless the stored time was worked out by a clock that was ahead of this one."""
    rule, stored = schedule.rule, schedule.next_run
    if stored is None or stored <= now:
        return None
    has_fixed_hour = bool(rule.days or (rule.cron and not rule.cron.split()[1].startswith("*")))
    latest = next_time(rule, now + LARGEST_SMALL_STEP if has_fixed_hour else now)
    return next_time(rule, now) if latest and stored > latest else None


def is_retry_due(run: Run, now: datetime) -> bool:
    """So is one that is further off than any retry can be."""
    return run.retry_at is not None and not now < run.retry_at <= now + max(RETRY_DELAYS)
