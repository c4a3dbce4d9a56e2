"""A room's totals as viewers get them."""

from msgspec import Struct

from sadari.room.state import Room
from sadari.room.totals import Person


class PersonTotals(Struct, frozen=True, kw_only=True):
    """One person over the finished rounds, beside what chance would give. `wins` are of races.

    `paid` sums their shares of bills, in each currency's least unit. A `hidden` person has no name.
    """

    player: str
    name: str
    hidden: bool
    seated: bool
    rounds: int
    picked: int
    wins: int
    expected_picked: float
    expected_wins: float
    paid: dict[str, int]
    expected_paid: dict[str, int]


class RoomTotals(Struct, frozen=True, kw_only=True):
    """Most picked first. `forgotten` counts those who were dropped, because too many have played since."""

    people: list[PersonTotals]
    forgotten: int


def totals_view(room: Room) -> RoomTotals:
    hidden = set(room.removed)
    played = (person for person in room.totals.people.values() if person.rounds)
    people = sorted(played, key=lambda person: (-person.picked, -person.wins, person.name))
    rows = [_row(person, person.player in hidden, person.player in room.seats) for person in people]
    return RoomTotals(people=rows, forgotten=room.totals.forgotten)


def _row(person: Person, hidden: bool, seated: bool) -> PersonTotals:
    return PersonTotals(
        player=person.player,
        name="" if hidden else person.name,
        hidden=hidden,
        seated=seated,
        rounds=person.rounds,
        picked=person.picked,
        wins=person.wins,
        expected_picked=round(person.expected_picked, 3),
        expected_wins=round(person.expected_wins, 3),
        paid=person.paid,
        expected_paid={currency: round(amount) for currency, amount in person.expected_paid.items()},
    )
