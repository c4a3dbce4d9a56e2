"""A round's rules as scheme `sadari/2` writes them: `apart:i:j` and `never:i:j`."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from sadari.rules.refusal import bad_message, limit_reached

MAX_RULES = 2_000
APART, NEVER = "apart", "never"

_RULE = re.compile(r"(apart|never):(0|[1-9][0-9]{0,2}):(0|[1-9][0-9]{0,2})")


class Rule(NamedTuple):
    """`apart`: participants `i` and `j` get different texts. `never`: `i` does not get `results[j]`."""

    kind: str
    i: int
    j: int

    @classmethod
    def read(cls, text: str, size: int) -> Self:
        found = _RULE.fullmatch(text)
        rule = cls(found[1], int(found[2]), int(found[3])) if found else None
        if rule is None or max(rule.i, rule.j) >= size or (rule.kind == APART and rule.i >= rule.j):
            raise bad_message("rule", "A rule is apart:i:j with i below j, or never:i:j, within the lists.")
        return rule

    def is_broken_by(self, deal: Sequence[int], results: Sequence[str]) -> bool:
        if self.kind == NEVER:
            return deal[self.i] == self.j
        return results[deal[self.i]] == results[deal[self.j]]


def rule_texts(rules: Iterable[Rule]) -> tuple[str, ...]:
    """Each once, in the scheme's order. It stops reading at the limit, since one name can stand for 500."""
    distinct: set[Rule] = set()
    for rule in rules:
        distinct.add(rule)
        _check_count(len(distinct))
    return tuple(f"{kind}:{i}:{j}" for kind, i, j in sorted(distinct))


@dataclass(frozen=True)
class Constraints:
    """The rules of a round with these results. They are in the scheme's order, each once."""

    texts: tuple[str, ...]
    results: tuple[str, ...]

    def __post_init__(self) -> None:
        _check_count(len(self.texts))
        if rule_texts(self.rules) != self.texts:
            raise bad_message("rule", "Rules are sorted, and each occurs once.")

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(Rule.read(text, len(self.results)) for text in self.texts)

    @cached_property
    def forbidden(self) -> list[set[int]]:
        """For each participant, the indexes of the results that they do not get."""
        return self._by_participant((i, j) for kind, i, j in self.rules if kind == NEVER)

    @cached_property
    def kept_from(self) -> list[set[int]]:
        """For each participant, those who get a different result."""
        pairs = [(i, j) for kind, i, j in self.rules if kind == APART]
        return self._by_participant([*pairs, *((j, i) for i, j in pairs)])

    @property
    def nobody_draws_own(self) -> bool:
        """Whether each participant is barred from the result at their own index, as in a gift exchange."""
        return all(i in barred for i, barred in enumerate(self.forbidden))

    def allowed(self, steps: Iterable[tuple[int, int]]) -> dict[int, int] | None:
        """The deal that `(participant, result)` steps make, or None as soon as one breaks a rule."""
        deal: dict[int, int] = {}
        return deal if all(self._allows(deal, *step) for step in steps) else None

    def keep_odds_equal(self, names: Sequence[str]) -> bool:
        """True only where symmetry shows that everyone has the same odds as everyone else."""
        if any(self.forbidden):
            only_themselves = all(barred == {i} for i, barred in enumerate(self.forbidden))
            return only_themselves and self.results == tuple(names)
        return not self.texts or len(set(Counter(self.results).values())) == 1

    def count_as_set(self, names: Sequence[str]) -> int:
        """How many rules a host would count, as screens do. One of theirs may be many of the record's."""
        draws_names = self.nobody_draws_own and self.results == tuple(names)
        return len({self._as_set(rule, draws_names) for rule in self.rules})

    def _as_set(self, rule: Rule, draws_names: bool) -> Hashable:
        """The same for each copy of a result, for both ways of a couple, and for all who skip themselves."""
        if rule.kind == APART:
            return rule
        if draws_names and rule.i in self.forbidden[rule.j]:
            return frozenset((rule.i, rule.j) if rule.i != rule.j else ())
        return rule.i, self.results[rule.j]

    def _allows(self, deal: dict[int, int], participant: int, result: int) -> bool:
        deal[participant] = result
        if result in self.forbidden[participant]:
            return False
        others, text = self.kept_from[participant], self.results[result]
        return not others or all(self.results[deal[other]] != text for other in deal.keys() & others)

    def _by_participant(self, pairs: Iterable[tuple[int, int]]) -> list[set[int]]:
        sets: list[set[int]] = [set() for _ in self.results]
        for participant, item in pairs:
            sets[participant].add(item)
        return sets


def _check_count(rules: int) -> None:
    if rules > MAX_RULES:
        raise limit_reached("rules", MAX_RULES)
