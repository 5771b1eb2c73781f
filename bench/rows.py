"""The spots that a peer can answer too, each with the peer to beat and by how much."""

from typing import NamedTuple

OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,64s+,54s,ATo+,KTo+,QTo+,JTo"
CALL = "55+,A2s+,K5s+,Q8s+,J8s+,T8s+,98s,87s,76s,A8o+,K9o+,QTo+,JTo"
SIX_RANGES = [f"{CALL if seat % 2 else OPEN},K{seat + 2}o" for seat in range(6)]
OMPEVAL, POKER_EQUITY = "OMPEval", "poker-equity"
OMPEVAL_MEAN_TARGET = 100
# These show what the other rows owe to their flop, which treats two suits alike.
OUTSIDE_THE_MEAN = "rainbow-flop", "paired-flop"


class Row(NamedTuple):
    """A spot. The first of its peers is the one that the target is about."""

    name: str
    target: float
    players: list[str]
    board: str = ""
    dead: str = ""
    game: str = "holdem"
    peers: tuple[str, ...] = (OMPEVAL,)

    @property
    def sampled(self) -> bool:
        return "sample" in self.name

    @property
    def text(self) -> str:
        game = "" if self.game == "holdem" else f"{self.game}: "
        board = f" on {self.board}" if self.board else ""
        dead = f" dead {self.dead}" if self.dead else ""
        return f"{game}{' vs '.join(self.players)}{board}{dead}"


_WITH_XIAPL = (OMPEVAL, "xiapl")


def _in_game(game: str, name: str, target: float, players: list[str], board: str = "") -> Row:
    return Row(name, target, players, board, game=game, peers=(POKER_EQUITY,))


SPOT_ROWS = [
    Row("preflop-2", 20, ["AhKh", "QsQd"], dead="2c"),
    Row("preflop-3", 15, ["AhKh", "QsQd", "7c6c"], peers=_WITH_XIAPL),
    Row("preflop-6", 10, ["AhKh", "QsQd", "7c6c", "JdTd", "2s2c", "As5s"], peers=_WITH_XIAPL),
    Row("flop", 10, ["AhKh", "QsQd"], "Qh7h2c", peers=_WITH_XIAPL),
    Row("flop-random", 40, ["AhQh", "random"], "Ks7h2h", peers=_WITH_XIAPL),
    Row("ranges-flop", 110, [OPEN, CALL], "Ks7h2h", peers=_WITH_XIAPL),
    Row("rainbow-flop", 110, [OPEN, CALL], "Ks7h2d"),
    Row("paired-flop", 110, [OPEN, CALL], "8s8h3d"),
    Row("wide-flop", 400, [OPEN, "random"], "Ks7h2h", peers=_WITH_XIAPL),
    Row("wide-river", 50, [OPEN, "random"], "Ks7h2h9c3d", peers=(*_WITH_XIAPL, "eval7")),
    Row("ranges-preflop", 2000, [OPEN, CALL]),
    Row("ranges-dead", 20, ["QQ+,AK", "22+,ATs+,KQs,AQo+"], dead="2c"),
    Row("hand-two-ranges", 25, ["AhQh", OPEN, CALL], "Ks7h2h"),
    Row("three-ranges", 200, [OPEN, OPEN, CALL], "Ks7h2h9c"),
    Row("sample-random", 10, ["AhKh", *["random"] * 5]),
    Row("sample-3", 10, [OPEN, CALL, "QQ+,AK"]),
    Row("sample-6", 10, SIX_RANGES),
    Row("plo4-preflop", 500, ["AsAhKsKh", "JdTd9c8c"], game="plo4", peers=(POKER_EQUITY, "xiapl")),
    _in_game("plo5", "plo5-preflop", 500, ["AsAhKsKh2d", "JdTd9c8c7h"]),
    _in_game("plo6", "plo6-preflop", 500, ["AsAhKsKh2d3d", "JdTd9c8c7h6h"]),
    _in_game("plo4-hilo", "plo4-hilo-preflop", 300, ["AsAh2s3h", "KdKcQdJc"]),
    _in_game("plo5-hilo", "plo5-hilo-preflop", 300, ["AsAh2s3h9d", "KdKc4d5c6h"]),
    _in_game("plo4", "plo4-flop-random", 1500, ["AsAhKsKh", "random"], "Kd7h6h"),
    _in_game("plo4-hilo", "plo4-hilo-turn-random", 100, ["As2s3hKh", "random"], "Kd7h6h9c"),
    _in_game("plo4", "plo4-sample", 20, ["AsAhKsKh", *["random"] * 3]),
    _in_game("plo4-hilo", "plo4-hilo-sample", 20, ["AsAh2s3h", *["random"] * 3]),
    _in_game("plo6", "plo6-sample", 20, ["AsAhKsKh2d3d", *["random"] * 3]),
    _in_game("shortdeck-classic", "shortdeck-preflop", 300, ["AsAh", "KsKh"]),
]
ROW_NAMED = {row.name: row for row in SPOT_ROWS}
