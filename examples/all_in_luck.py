"""All-in EV over a list of hands: how much of player 1's result was luck?"""

import pokeq

# The spot when the chips went in, what each player put in, folded players' chips, and what
# player 1 then collected.
HANDS = [
    ("AsAd vs AhKh vs QsQd", [20, 100, 100], [], 60),
    ("AhKh vs QsQd on Qh7h2c", [80, 80], [1, 6], 0),
    ("9c9d vs AsKd", [45, 120], [0.5], 90.5),
    ("plo4: AsAhKsKh vs JdTd9c8c on Qd7d2s", [100, 100], [3.5], 0),
]


def main() -> None:
    won = expected = 0.0
    for spot, contributions, folded, collected in HANDS:
        ev = pokeq.all_in_ev(spot, contributions, folded_chips=folded).ev[0]
        net = collected - contributions[0]
        print(f"{spot:40} won {net:+7.2f}, expected {ev:+7.2f}")
        won, expected = won + net, expected + ev
    print(f"Luck: {won - expected:+.2f}")


if __name__ == "__main__":
    main()
