"""A time of day on chosen weekdays in a time zone: reading one, and finding when it next comes."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

import regex

from sadari.rules.reading import COMMA, MAX_WORDS_LENGTH, quotable, read_words
from sadari.rules.refusal import bad_message
from sadari.rules.zones import read_zone, zone_named

TypedDays = Sequence[int | str] | str

_TIME = regex.compile(
    r"(?:(?<am>오전|午前)|(?<pm>오후|午後))?(?<hour>[0-9]{1,2})"
    r"(?:[:.h]?(?<minute>[0-5][0-9])(?::00)?|[시時](?:(?<minute>[0-5]?[0-9])[분分]?|(?<half>[반半]))?)?"
    r"(?:(?<am>a\.?m\.?)|(?<pm>p\.?m\.?))?"
)
_ENGLISH_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS = {
    name: number
    for number, (en, ko, ja) in enumerate(
        zip(_ENGLISH_DAYS, "월화수목금토일", "月火水木金土日", strict=True), 1
    )
    for name in (str(number), en, en[:3], ko, f"{ko}요일", ja, f"{ja}曜", f"{ja}曜日")
}


@dataclass(frozen=True)
class Weekly:
    """`time` is as in `09:05`, `days` count from 1 for Monday, and `zone` is an IANA name."""

    time: str
    days: tuple[int, ...]
    zone: str

    @classmethod
    def read(cls, time: str, days: TypedDays, zone: str) -> Self:
        return cls(_read_time(time), _read_days(days), read_zone(zone))

    def next_after(self, at: int) -> int:
        """The first occurrence that is later than `at`. Both are in ms."""
        today = datetime.fromtimestamp(at // 1000, zone_named(self.zone)).date()
        dates = (today + timedelta(days) for days in range(8))
        moments = (self._on(day) for day in dates if day.isoweekday() in self.days)
        return next(moment for moment in moments if moment > at)

    def _on(self, day: date) -> int:
        """The first moment at which the zone's clocks show this time on that day, or have jumped past it."""
        wall, zone = datetime.fromisoformat(f"{day}T{self.time}"), zone_named(self.zone)
        first, second = (int(wall.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1))
        # Only in a gap is the second reading the earlier one, and the gap ends between the two.
        gap = range(min(first, second), first)
        return 1000 * (gap.start + bisect_left(gap, wall, key=lambda at: _wall_time(at, zone)))


def _wall_time(at_s: int, zone: ZoneInfo) -> datetime:
    return datetime.fromtimestamp(at_s, zone).replace(tzinfo=None)


def _read_time(typed: str) -> str:
    found = _TIME.fullmatch("".join(read_words(typed)))
    if not found or (hour := _hour_in(found)) is None:
        raise bad_message("time", f"“{quotable(typed)}” is not a time of day, such as 12:50.")
    return f"{hour:02}:{30 if found['half'] else int(found['minute'] or 0):02}"


def _hour_in(found: regex.Match[str]) -> int | None:
    hour, is_am, is_pm = int(found["hour"]), bool(found["am"]), bool(found["pm"])
    if hour > 23 or (is_am and (is_pm or hour > 12)):
        return None
    return hour % 12 + 12 * is_pm if is_am or is_pm else hour


def _read_days(typed: TypedDays) -> tuple[int, ...]:
    text = typed if isinstance(typed, str) else " ".join(map(str, typed[:MAX_WORDS_LENGTH]))
    names = read_words(COMMA.sub(" ", text[: MAX_WORDS_LENGTH + 1]))
    if not names or not _DAYS.keys() >= set(names):
        raise bad_message("days", "Choose one weekday or more, from 1 for Monday to 7 for Sunday.")
    return tuple(sorted({_DAYS[name] for name in names}))
