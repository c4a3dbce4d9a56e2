"""A bill, split into uneven round shares that add up exactly."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from sadari.locales import LANGUAGES
from sadari.rules.reading import quotable
from sadari.rules.refusal import ErrorCode, Refusal

MAX_TOTAL = 10**12
# The average share is at least so many of the unit that shares are rounded to, so that they can differ.
_UNITS_IN_AVERAGE = 3
_LOCALE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,4}")


class Bill(Struct, frozen=True, kw_only=True):
    """`total` counts the currency's least unit, such as cents. `locale` is the language of the shares."""

    total: int
    currency: str
    locale: str = "en"

    @property
    def language(self) -> str:
        """Only the page's own languages are used, since Babel keeps each locale that it loads."""
        language = re.split("[-_]", self.locale)[0].lower()
        return language if language in LANGUAGES else "en"

    def checked(self) -> Self:
        if not 0 < self.total <= MAX_TOTAL:
            raise bad_bill("total", f"A bill's total is a whole number from 1 to {MAX_TOTAL:,}.")
        if not _LOCALE.fullmatch(self.locale):
            raise bad_bill("locale", f"“{quotable(self.locale)}” is not a locale, such as ko-KR.")
        return replace(self, currency=_read_currency(self.currency))

    def amounts(self, players: int) -> tuple[int, ...]:
        """The shares, largest first. They fall evenly, and the largest takes what rounding leaves."""
        if self.total < players:
            raise bad_bill("split", f"A total of {self.total} cannot give each of {players} players a share.")
        unit = 10 ** (len(str(self.total // (players * _UNITS_IN_AVERAGE))) - 1)
        largest, *others = (units * unit for units in _falling(self.total // unit, players))
        return (largest + self.total % unit, *others)

    def texts(self, amounts: Sequence[int]) -> tuple[str, ...]:
        from babel.numbers import format_currency, get_currency_precision

        digits, language = get_currency_precision(self.currency), self.language
        values = {amount: Decimal(amount).scaleb(-digits) for amount in amounts}
        texts = {amount: format_currency(values[amount], self.currency, locale=language) for amount in values}
        return tuple(texts[amount] for amount in amounts)


def bad_bill(part: str, message: str) -> Refusal:
    return Refusal(ErrorCode.RESULT_INVALID, message, {"reason": f"bill_{part}"})


def _read_currency(typed: str) -> str:
    # Importing Babel takes a fifth of a terminal game's start, so it waits until there is a bill.
    from babel.core import get_global

    if (code := typed.strip().upper()) not in get_global("all_currencies"):
        raise bad_bill("currency", f"“{quotable(typed)}” is not a currency's code, such as KRW or USD.")
    return code


def _falling(units: int, players: int) -> list[int]:
    """One unit each, and the rest in the proportions `players` to 1."""
    spare, weights = units - players, players * (players + 1) // 2
    shares = [1 + spare * weight // weights for weight in range(players, 0, -1)]
    left_over = units - sum(shares)
    return [share + 1 if place < left_over else share for place, share in enumerate(shares)]
