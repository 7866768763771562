from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openfang.core.errors import UserError
from openfang.host.schedule.times import next_times, parse_rule

BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY = datetime(2026, 3, 6, 10, 15, tzinfo=BERLIN)


def times(spec, now=FRIDAY, zone=BERLIN, how_many=3):
    return next_times(parse_rule(spec, zone, now), now, how_many)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("0 9 * * 0", "Sun 08 09:00, Sun 15 09:00, Sun 22 09:00"),
        ("0 9 * * 7", "Sun 08 09:00, Sun 15 09:00, Sun 22 09:00"),
        ("0 9 10 * 1", "Mon 09 09:00, Tue 10 09:00, Mon 16 09:00"),
        ("every weekday at 9am", "Mon 09 09:00, Tue 10 09:00, Wed 11 09:00"),
        ("Weekdays at 17:30", "Fri 06 17:30, Mon 09 17:30, Tue 10 17:30"),
        ("every morning", "Sat 07 08:00, Sun 08 08:00, Mon 09 08:00"),
        ("every evening at 6", "Fri 06 18:00, Sat 07 18:00, Sun 08 18:00"),
        ("every Monday morning", "Mon 09 08:00, Mon 16 08:00, Mon 23 08:00"),
        ("at noon every tue and thursday", "Tue 10 12:00, Thu 12 12:00, Tue 17 12:00"),
        ("daily at 9am and 9 p.m.", "Fri 06 21:00, Sat 07 09:00, Sat 07 21:00"),
        ("mon-wed at 12am", "Mon 09 00:00, Tue 10 00:00, Wed 11 00:00"),
        ("every day", "Sat 07 10:15, Sun 08 10:15, Mon 09 10:15"),
        ("every other day at 7am", "Sat 07 07:00, Mon 09 07:00, Wed 11 07:00"),
        ("weekly", "Fri 13 10:15, Fri 20 10:15, Fri 27 10:15"),
        ("every month on the last day at 8:00", "Tue 31 08:00, Thu 30 08:00, Sun 31 08:00"),
        ("every 90 minutes", "Fri 06 11:45, Fri 06 13:15, Fri 06 14:45"),
        ("hourly", "Fri 06 11:15, Fri 06 12:15, Fri 06 13:15"),
        ("in 20 minutes", "Fri 06 10:35"),
        ("in an hour", "Fri 06 11:15"),
        ("tomorrow at 6:30pm", "Sat 07 18:30"),
        ("on monday at 9am", "Mon 09 09:00"),
        ("2026-03-20 14:00", "Fri 20 14:00"),
    ],
)
def test_the_next_times(spec, expected):
    assert ", ".join(f"{moment:%a %d %H:%M}" for moment in times(spec)) == expected


@pytest.mark.parametrize(
    "spec",
    [
        "",
        "sometimes",
        "every so often",
        "monday",
        "tomorrow",
        "today at 9am",
        "every day at 25:00",
        "at 13pm",
        "0 9 31 2 *",
        "61 * * * *",
        "every 0 minutes",
        "every hour at night",
        "every t at 9am",
    ],
)
def test_an_unclear_or_impossible_time_is_refused(spec):
    with pytest.raises(UserError, match="Write it like"):
        times(spec)


def test_it_fires_in_the_users_zone():
    assert times("every day at 10:00", FRIDAY.astimezone(UTC), ZoneInfo("Asia/Tokyo"))[0].astimezone(UTC).hour == 1


@pytest.mark.parametrize("spec", ["every day at 02:30", "30 2 * * *"])
@pytest.mark.parametrize("eve", [datetime(2026, 3, 28, tzinfo=BERLIN), datetime(2026, 10, 24, tzinfo=BERLIN)])
def test_a_clock_change_neither_skips_nor_repeats_a_day(spec, eve):
    rule, moment, days = parse_rule(spec, BERLIN, eve), eve, []
    for _ in range(3):
        (moment,) = next_times(rule, moment, 1)
        days.append(moment.day - eve.day)
    assert days == [0, 1, 2] and f"{moment:%H:%M}" == "02:30"


def test_an_interval_of_days_keeps_its_hour_across_a_clock_change():
    assert {moment.hour for moment in times("every 2 weeks at 9am", how_many=5)} == {9}


WORDS = "every each at on in the and day days hour minutes week month monday fri morning night tomorrow noon other 0 1 9 12 31 99999 9am 7:30 * */5 1-5 , - last of"


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join) | st.text(max_size=20))
def test_any_text_is_refused_or_gives_rising_future_times(spec):
    try:
        found = [moment.timestamp() for moment in times(spec)]
    except UserError:
        return
    assert found and found == sorted(set(found)) and found[0] > FRIDAY.timestamp()
