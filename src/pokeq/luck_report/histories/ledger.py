"""The chips of one hand: who put in what, who took what, and whether that adds up."""

from collections import defaultdict

from pokeq.games import game_named
from pokeq.luck_report.histories.hand import AllIn, Hand, Heading, HistoryError, Unadjusted, as_text


class Ledger:
    """A dialect enters a hand's events in order, and then closes the ledger."""

    def __init__(self, heading: Heading, big_blind: int, cards_before_flop: int) -> None:
        """`cards_before_flop` is how many of the flop's cards lie face up from the start."""
        self.heading = heading
        self.big_blind = big_blind
        self.dealt: dict[str, list[str]] = {}
        self.shown: dict[str, list[str]] = {}
        self.antes: defaultdict[str, int] = defaultdict(int)
        self.dead_blinds: defaultdict[str, int] = defaultdict(int)
        self.collected: defaultdict[str, int] = defaultdict(int)
        # What cash-outs and insurance paid or cost. None of it passes through the pot.
        self.hedges: defaultdict[str, int] = defaultdict(int)
        self.kept_by_room = 0  # the winnings of those who cashed out
        self.promotion = 0
        self._bets: dict[str, int] = {}
        self._bets_before_street: dict[str, int] = {}
        self._folded: set[str] = set()
        self._matched: dict[str, int] = {}  # a player's bets, when last known to have no excess
        self._board: list[str] = []
        self._cards_before_flop = cards_before_flop
        self._board_at_last_action: dict[str, list[str]] = {}
        self._runs = 1

    def bet(self, player: str, amount: int) -> None:
        """A live blind or a bet. A check is a bet of 0."""
        if self._runs > 1:
            raise HistoryError("the hand has two boards, a game that pokeq lacks")
        self._bets[player] = self._bets.get(player, 0) + amount
        self._board_at_last_action[player] = self._board

    def call(self, player: str, amount: int) -> None:
        self.bet(player, amount)
        # Only the call of a big blind that was short can be more than anyone bet.
        if self._bets[player] > self.big_blind:
            self._matched[player] = self._bets[player]

    def raise_to(self, player: str, total: int) -> None:
        so_far = self._bets.get(player, 0) - self._bets_before_street.get(player, 0)
        if total < so_far:
            raise HistoryError(f"a raise to {as_text(total)} is less than was already bet")
        self.bet(player, total - so_far)

    def fold(self, player: str) -> None:
        self.bet(player, 0)
        self._folded.add(player)

    def refund(self, player: str, amount: int) -> None:
        if amount > self._bets.get(player, 0) + self.antes.get(player, 0):
            raise HistoryError(f"an uncalled bet of {as_text(amount)} is more than was bet")
        from_bets = min(amount, self._bets.get(player, 0))
        self._bets[player] = self._bets.get(player, 0) - from_bets
        if amount > from_bets:
            self.antes[player] -= amount - from_bets
        self._matched = self._bets.copy()

    def deal(self, board: list[str], run: int) -> None:
        """A new street, with the whole board so far. Runs count from 1."""
        self._runs = max(self._runs, run)
        if run == 1:
            if len(board) != max(len(self._board) + 1, 3) or len(board) > 5:
                raise HistoryError("a street is missing, or has the wrong number of cards")
            self._board = board
            self._bets_before_street = self._bets.copy()

    def close(self, pot: int, fees: int, tax: int) -> Hand:
        """The hand, provided that the bets and the payouts each add up to the stated pot.

        The `tax` is a fee only where the payouts show that it came out of the pot.
        """
        if self.big_blind == 0:
            raise HistoryError("the big blind is 0")
        stakes, dead = self._stakes_and_dead_money()
        dead_money = sum(dead.values()) + self.promotion
        self._return_uncalled(stakes, dead_money, pot)
        paid_out = sum(self.collected.values()) + self.kept_by_room + fees
        if paid_out + tax == pot:
            fees += tax
        elif paid_out != pot:
            raise _unbalanced("the payouts and fees", paid_out, pot)
        if not (self.collected.keys() | self.hedges.keys()) <= stakes.keys():
            raise HistoryError("a player who was not in the hand is paid")
        paid = {player: stake + dead[player] for player, stake in stakes.items()}
        won = {player: -chips for player, chips in paid.items()}
        for player, chips in (*self.collected.items(), *self.hedges.items()):
            won[player] += chips
        heroes = [player for player, cards in self.dealt.items() if cards]
        all_in = self._all_in(stakes, dead_money, fees)
        return Hand(self.heading, self.big_blind, heroes, paid, won, set(self.hedges), all_in)

    def _stakes_and_dead_money(self) -> tuple[dict[str, int], dict[str, int]]:
        """An ante that all pay is part of each stake, since a short stack wins only its match.

        One that a player pays for the table, such as a big-blind ante, is dead money.
        """
        antes = self.antes
        stakes = dict.fromkeys((*self.dealt, *antes, *self.dead_blinds), 0) | self._bets
        dead = dict.fromkeys(stakes, 0) | self.dead_blinds
        if antes:
            of_bettors = (antes.get(player, 0) for player, chips in self._bets.items() if chips)
            common = min(of_bettors, default=max(antes.values())) if len(antes) > 1 else 0
            for player, ante in antes.items():
                stakes[player] += min(ante, common)
                dead[player] += max(ante - common, 0)
        return stakes, dead

    def _return_uncalled(self, stakes: dict[str, int], dead_money: int, pot: int) -> None:
        """Make the stakes add up to the pot, where all that is missing is an uncalled bet."""
        put_in = sum(stakes.values()) + dead_money
        if put_in == pot:
            return
        second, largest = sorted([0, 0, *stakes.values()])[-2:]
        player = max(stakes, key=stakes.__getitem__, default="")
        is_matched = self._matched.get(player) == self._bets.get(player, 0)
        if is_matched or put_in - (largest - second) != pot:
            raise _unbalanced("the bets", put_in, pot)
        stakes[player] = second

    def _all_in(
        self, stakes: dict[str, int], dead_money: int, fees: int
    ) -> AllIn | Unadjusted | None:
        hole_count = game_named(self.heading.game).hole_count
        if not set(map(len, self.dealt.values())) <= {0, hole_count}:
            raise HistoryError(f"the cards dealt are not the {hole_count} of {self.heading.game}")
        if len(stakes) - len(self._folded) < 2:
            return None
        live = {player: chips for player, chips in stakes.items() if player not in self._folded}
        # Whoever is still in and did not act on the river was all-in before it.
        if all(len(self._board_at_last_action.get(player, ())) == 5 for player in live):
            return None
        known = {
            player: " ".join(hand)
            for player, hand in (*self.dealt.items(), *self.shown.items())
            if len(hand) == hole_count
        }
        cards = {player: known[player] for player in live if player in known}
        if len(self._board) < 5:
            if len(cards) < len(live):
                return None  # someone left the hand with no line to say so
            raise HistoryError("a showdown has no river")
        first_board = self._board[: self._cards_before_flop]
        board = max([first_board, *self._board_at_last_action.values()], key=len)
        if len(board) == 5:
            return Unadjusted([*live], "others played on to the river")
        if len(cards) < len(live):
            return Unadjusted([*live], "a player's cards were not shown")
        folded_chips = [chips for player, chips in stakes.items() if player not in live]
        return AllIn(" ".join(board), cards, live, folded_chips, dead_money, fees, self._runs)


def _unbalanced(what: str, total: int, pot: int) -> HistoryError:
    return HistoryError(
        f"the chips don't balance: {what} add up to {as_text(total)}, but the pot is {as_text(pot)}"
    )
