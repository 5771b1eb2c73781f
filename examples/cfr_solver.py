"""Solve a turn and river heads-up by CFR+, for all hands at once. Bets are the size of the pot."""

import argparse

import numpy as np

import pokeq

TURN = pokeq.parse_cards("Ks7h2h9c")
RANGES = "77+, 22, ATs+, KTs+, QJs, JTs, T8s, AQo+", "22-99, A2s+, K9s+, QTs+, JTs, 86s, KQo"


def shares(amounts: np.ndarray) -> np.ndarray:
    """Each action's share of its hand's amounts, or an even one where they are all 0."""
    amounts = amounts + 1e-30
    return amounts / amounts.sum(axis=0)


class Solver:
    """A line is the actions so far: checK, Bet, Call and Fold, and a slash where the river comes.

    Arrays go by hand, and after the slash by river and hand. Chips are counted in starting pots.
    """

    def __init__(self, turn: tuple[int, ...], ranges: list[np.ndarray]) -> None:
        self.turn, self.ranges, self.iterations = pokeq.Showdown(turn), ranges, 0
        self.rivers = [pokeq.Showdown((*turn, card)) for card in range(52) if card not in turn]
        self.regrets: dict[str, np.ndarray] = {}
        self.average: dict[str, np.ndarray] = {}

    def iterate(self) -> None:
        self.iterations += 1
        for player in (0, 1):
            self.values("", player, self.ranges[1 - player], learning=True)

    def exploitability(self) -> float:
        """What best replies to the average strategies win, as a mean over the two seats."""
        deals = self.ranges[0] @ self.turn.values(self.ranges[1], win=1, tie=1, lose=1)
        replies = [self.values("", seat, self.ranges[1 - seat], learning=False) for seat in (0, 1)]
        return (self.ranges[0] @ replies[0] + self.ranges[1] @ replies[1]) / deals / 2

    def values(self, line: str, player: int, reach: np.ndarray, learning: bool) -> np.ndarray:
        """The player's counterfactual values against the opponent's reach."""
        street, stake = line.rpartition("/")[2], 3 ** line.count("c") / 2
        is_to_act = len(street) % 2 == player
        if street.endswith("f"):
            chips = stake if is_to_act else -stake
            return self.settle(reach, win=chips, tie=chips, lose=chips)
        if street in ("kk", "bc", "kbc"):
            if "/" in line:
                return self.settle(reach, win=stake, tie=0, lose=-stake)
            by_river = self.values(line + "/", player, np.tile(reach, (48, 1)), learning)
            return by_river.sum(axis=0) / 44  # the rivers that two hands leave
        lines = [line + action for action in ("fc" if street.endswith("b") else "kb")]
        if line not in self.regrets:
            self.regrets[line], self.average[line] = np.zeros((2, 2, *reach.shape), np.float32)
        strategy = shares(self.regrets[line] if learning else self.average[line])
        if not is_to_act:
            if learning:
                self.average[line] += self.iterations * reach * strategy
            branches = zip(lines, reach * strategy, strict=True)
            return sum(self.values(after, player, part, learning) for after, part in branches)
        by_action = np.array([self.values(after, player, reach, learning) for after in lines])
        if not learning:
            return by_action.max(axis=0)
        values = (strategy * by_action).sum(axis=0)
        self.regrets[line] = np.maximum(self.regrets[line] + by_action - values, 0)
        return values

    def settle(self, reach: np.ndarray, **payoffs: float) -> np.ndarray:
        if reach.ndim == 1:
            return self.turn.values(reach, **payoffs)
        boards = zip(self.rivers, reach, strict=True)
        return np.array([river.values(row, **payoffs) for river, row in boards])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=256)
    solver = Solver(TURN, [pokeq.Range(text).to_vector().astype(np.float32) for text in RANGES])
    for done in range(1, parser.parse_args().iterations + 1):
        solver.iterate()
        if done.bit_count() == 1:
            print(f"{done:5} iterations: exploitable for {solver.exploitability():.3%} of the pot")


if __name__ == "__main__":
    main()
