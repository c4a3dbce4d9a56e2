"""Totals: each person's score over a room's finished rounds, kept up as they end."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from sadari.rules.names import person_key
from sadari.rules.records import Score

# Totals are in every snapshot, and a streamer's room can see 500 new names a round.
MAX_PEOPLE = 1_000
MAX_NAME_CHARACTERS = 250_000


class Person(Score, frozen=True, kw_only=True):
    """`player` and `name` are those of the person's latest seat."""

    player: str
    name: str

    def plus(self, score: Score) -> Self:
        return replace(
            self,
            rounds=self.rounds + score.rounds,
            picked=self.picked + score.picked,
            wins=self.wins + score.wins,
            expected_picked=round(self.expected_picked + score.expected_picked, 6),
            expected_wins=round(self.expected_wins + score.expected_wins, 6),
            paid=_summed(self.paid, score.paid),
            expected_paid=_summed(self.expected_paid, score.expected_paid),
        )


class Totals(Struct, frozen=True, kw_only=True):
    """`people` is by `person_key`, so one name is one row. Past its bounds, the longest absent go.

    A row with no rounds only keeps track of someone's seat, and is not shown.
    """

    people: dict[str, Person] = {}
    forgotten: int = 0

    def plus(self, scores: Iterable[tuple[str, str, Score]]) -> "Totals":
        """The totals after a score for each `(player, name, score)`."""
        people = self.people.copy()
        keys = {person.player: key for key, person in people.items()}
        for player, name, score in scores:
            key = keys.get(player) or person_key(name)
            people[key] = (people.pop(key, None) or Person(player=player, name=name)).plus(score)
        characters, forgotten = sum(len(person.name) for person in people.values()), self.forgotten
        while len(people) > MAX_PEOPLE or characters > MAX_NAME_CHARACTERS:
            characters -= len(people.pop(next(iter(people))).name)
            forgotten += 1
        return Totals(people=people, forgotten=forgotten)

    def tracking(self, names: Mapping[str, str]) -> "Totals":
        """The totals with a row for each player in `names`, so that `moves_since` can tell of them."""
        known = {person.player for person in self.people.values()}
        new = [(player, name, Score()) for player, name in names.items() if player not in known]
        return self.plus(new) if new else self

    def moves_since(self, earlier: "Totals") -> dict[str, str]:
        """The new player id, by the old one, of each person whose row has gone to another seat."""
        rows = ((before.player, self.people.get(key)) for key, before in earlier.people.items())
        return {player: now.player for player, now in rows if now and now.player != player}

    def seated(self, player: str, name: str) -> "Totals":
        """The totals after someone took a seat under this name. An earlier row of that name is theirs."""
        if not self.people or not (earlier := self.people.get(key := person_key(name))):
            return self
        return replace(self, people=self.people | {key: replace(earlier, player=player, name=name)})

    def renamed(self, player: str, old: str, new: str) -> "Totals":
        """The totals after a rename. The row follows the player, and joins any that has the new name."""
        people = self.people.copy()
        if (own := people.pop(person_key(old), None)) is None:
            return self.seated(player, new)
        own = replace(own, player=player, name=new)
        people[person_key(new)] = own.plus(people.get(person_key(new), Score()))
        return replace(self, people=people)


def _summed(one: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    return dict(Counter(one) + Counter(other)) if one or other else {}
