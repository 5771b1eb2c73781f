"""When a sample is sure enough, and what it should cost to get there."""

from math import inf

import numpy as np

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq.engine.from_tallies import typical_hand_margin, widest_margin
from pokeq.engine.planner import SECOND, Sampler
from pokeq.running import Budget

# The variance of one showdown's share, in a typical spot.
TYPICAL_VARIANCE = 0.2
# What `combo_equity` aims for when it is given no limit, by the number of hole cards, and the most
# work that it plans to spend on that.
USUAL_HAND_MARGIN = {2: 0.02, 4: 0.02, 5: 0.05, 6: 0.05}
PATIENCE = 60 * SECOND


def showdowns_for(margin: float) -> float:
    """About how many independent showdowns bring a figure within the margin."""
    return TYPICAL_VARIANCE * (2 / margin) * (2 / margin)


class Goal:
    """The rule that ends a sample. It goes by the sums alone, never by the clock."""

    def __init__(self, seating: Seating, sampler: Sampler, budget: Budget) -> None:
        self.seating, self.margin, self.samples = seating, budget.margin, budget.samples
        self.hand_margin = budget.hand_margin
        if seating.ask != Ask.HANDS:  # a known hand's figure is its seat's
            self.margin, self.hand_margin = min(self.margin, self.hand_margin), inf
        self.cost = sampler.cost * showdowns_for(self.margin)
        if seating.ask == Ask.HANDS and (budget.open_ended or self.hand_margin < inf):
            wanted = USUAL_HAND_MARGIN[seating.kind[0]] if budget.open_ended else self.hand_margin
            pools = seating.asked_hands / float(np.median(seating.pools()[1]))
            cost = sampler.hand_cost * showdowns_for(wanted) * pools
            if not budget.open_ended or cost <= PATIENCE:
                self.hand_margin, self.cost = wanted, max(self.cost, cost)
        self.hands_done = 0.0
        self.work_at_look = self.next_look = 0.0

    def share_done(self, total: Tally) -> float:
        """From 0, to 1 or more once the sums meet the goal."""
        if self.samples is not None:
            return total.deals / self.samples
        done, work = (self.margin / widest_margin(self.seating, total)) ** 2, total.work
        if self.hand_margin == inf:
            return done
        # A look at a million hands is dear, so the next is due when the goal should be met.
        if work >= self.next_look or (done >= 1 and self.hands_done >= 1):
            self.hands_done = (self.hand_margin / typical_hand_margin(self.seating, total)) ** 2
            self.work_at_look = work
            due = 1.01 / self.hands_done if 0 < self.hands_done < 1 else inf
            self.next_look = work * min(due, 2)
        if work == self.work_at_look:
            return min(done, self.hands_done)
        return min(done, self.hands_done * work / self.work_at_look, 0.99)
