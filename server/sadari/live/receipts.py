"""Remembers accepted commands, so that a resend takes effect once."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from sadari.live.formats import Receipt

COMMANDS_PER_TOKEN = 128
LIFE_MS = 10 * 60_000


class Receipts:
    """Holds at least each token's last 128 commands of the last 10 minutes."""

    def __init__(self, receipts: Iterable[Receipt]) -> None:
        """`receipts` are as another of these listed them, so already ordered and trimmed."""
        self._by_token: OrderedDict[str, dict[str, Receipt]] = OrderedDict()
        for receipt in receipts:
            self._by_token.setdefault(receipt.token, {})[receipt.id] = receipt

    def find(self, token: str, command_id: str) -> Receipt | None:
        receipts = self._by_token.get(token)
        return receipts.get(command_id) if receipts else None

    def add(self, receipt: Receipt) -> None:
        receipts = self._by_token.setdefault(receipt.token, {})
        receipts[receipt.id] = receipt
        if len(receipts) > COMMANDS_PER_TOKEN:
            del receipts[next(iter(receipts))]
        self._by_token.move_to_end(receipt.token)
        while self._latest_of_quietest_token().at < receipt.at - LIFE_MS:
            self._by_token.popitem(last=False)

    def __iter__(self) -> Iterator[Receipt]:
        return (receipt for receipts in self._by_token.values() for receipt in receipts.values())

    def _latest_of_quietest_token(self) -> Receipt:
        return next(reversed(next(iter(self._by_token.values())).values()))
