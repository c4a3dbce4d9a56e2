"""Where ladders end up: worked out once, and for a large ladder in a side process."""

from functools import partial

from sadari.live.memo import Memo, SideProcess
from sadari.rules.ladder import LadderPlan

# In gaps, a row costing as much as 40: about 2 ms.
MAX_WORK_IN_PLACE = 20_000
GAPS_PER_ROW = 40


class NotTraced(Exception):
    """Await `Tracer.prepare(plan)`, and ask again."""

    def __init__(self, plan: LadderPlan) -> None:
        self.plan = plan


class Tracer:
    def __init__(self) -> None:
        self._traces: Memo[list[int]] = Memo(capacity=100_000)
        self._side = SideProcess()

    def at_once(self, plan: LadderPlan) -> list[int]:
        if (destinations := self._traces.peek(plan)) is None:
            raise NotTraced(plan)
        return destinations

    async def prepare(self, plan: LadderPlan) -> None:
        await self._traces.get(plan, partial(self._trace, plan))

    async def _trace(self, plan: LadderPlan) -> list[int]:
        if plan.gaps + GAPS_PER_ROW * plan.height <= MAX_WORK_IN_PLACE:
            return plan.destinations()
        return await self._side.run(plan.destinations)
