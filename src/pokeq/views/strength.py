"""Every hand's strength on a board, as the chart of classes."""

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import COMBOS
from pokeq.cards.chart import class_means, class_sums
from pokeq.views.classes import class_grid
from pokeq.views.figures import heat_about, share_tile
from pokeq.views.model import Block, Span, View, counted
from pokeq.views.setting import Setting


def strength_view(setting: Setting, mean: NDArray[np.float64], bins: int) -> View:
    live = ~np.isnan(mean)
    means = class_means(class_sums(COMBOS[live]), mean[live], np.ones(live.sum()))
    tiles = {
        name: share_tile(name, share, None, heat_about(share, 0.5), False)
        for name, share in means.items()
    }
    hands = counted(int(live.sum()), "hand")
    blocks: list[Block] = [
        [Span(f"{hands} against "), *setting.players[1].name, Span(".")],
        class_grid(tiles, setting.lowest_rank, "Mean river equity in % by class."),
    ]
    footer = f"Exact: every run-out, with a histogram of {counted(bins, 'bin')} for each hand"
    return View("Hand strength", setting.context, blocks, footer)
