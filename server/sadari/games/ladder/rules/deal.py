"""Dealing results under rules, and judging whether rules can be met. Both are puzzles for a decision."""

import hmac
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from sadari.games.ladder.rules.constraints import NEVER, Constraints, Rule
from sadari.rules.bits import shuffle, shuffling

MAX_DEALS = 20_000
TRIALS, TRIALS_TO_PASS = 2_000, 10
# So many shuffles are enough to tell which rule is in the way.
_TRIALS_FOR_BLAME = 100


@dataclass(frozen=True)
class Deal:
    """The first shuffle that breaks no rule, which makes every allowed outcome exactly as likely."""

    round_key: bytes
    constraints: Constraints

    @property
    def is_slow(self) -> bool:
        return bool(self.constraints.texts)

    def solve(self) -> tuple[int, ...]:
        """For each participant, the index of their result. Empty if no shuffle is allowed."""
        size = len(self.constraints.results)
        keys = (hmac.digest(self.round_key, b"deal/%d" % attempt, "sha256") for attempt in range(MAX_DEALS))
        steps = (zip(range(size - 1, -1, -1), shuffling(key, size), strict=True) for key in keys)
        deal = next(filter(None, map(self.constraints.allowed, steps)), {})
        return tuple(result for _, result in sorted(deal.items()))


@dataclass(frozen=True)
class Trial:
    """Tries the rules on shuffles from fixed keys, so that a refusal tells nothing about the seed."""

    constraints: Constraints
    is_slow = True

    def solve(self) -> tuple[int, ...]:
        """Empty if the rules are met often enough. Otherwise, the index of a rule to loosen."""
        passed = list(islice(filter(None, self._attempts()), TRIALS_TO_PASS))
        return () if len(passed) == TRIALS_TO_PASS else (self.constraints.rules.index(self._hardest()),)

    def _attempts(self) -> Iterator[dict[int, int] | None]:
        """Only those in a rule are dealt to, the most restricted first, so that a failure comes soon."""
        rules, size = self.constraints, len(self.constraints.results)
        weights = Counter({i: len(rules.forbidden[i]) + len(rules.kept_from[i]) for i in range(size)})
        named = [participant for participant, weight in weights.most_common() if weight]
        for trial in range(TRIALS):
            yield rules.allowed(zip(named, shuffling(b"trial/%d" % trial, size), strict=False))

    def _hardest(self) -> Rule:
        """The rule that the nearest misses break most often. Not drawing oneself cannot be loosened."""
        misses = [broken for broken in map(self._broken, range(_TRIALS_FOR_BLAME)) if broken]
        own = self.constraints.nobody_draws_own
        fixed = {Rule(NEVER, i, i) for i in range(len(self.constraints.results)) if own}
        loose = [broken for broken in misses if fixed.isdisjoint(broken)] or misses
        fewest = min(map(len, loose))
        counts = Counter(rule for broken in loose if len(broken) == fewest for rule in broken)
        return max(counts, key=lambda rule: (rule not in fixed, counts[rule]))

    def _broken(self, trial: int) -> list[Rule]:
        results = self.constraints.results
        deal = shuffle(b"blame/%d" % trial, len(results))
        return [rule for rule in self.constraints.rules if rule.is_broken_by(deal, results)]
