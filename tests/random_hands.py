"""A dealer who plays seeded random hands, writes their histories and knows the true results.

He counts in cents or chips, and takes only the winners of a showdown from `pokeq.equity`.
"""

import random
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

import pokeq

# The hole cards, and the game's name on PokerStars and on GGPoker.
GAMES = {
    "holdem": (2, "Hold'em No Limit", "Hold'em No Limit"),
    "shortdeck-classic": (2, "6+ Hold'em No Limit", "ShortDeck No Limit"),
    "plo4": (4, "Omaha No Limit", "PLO"),
    "plo5": (5, "5 Card Omaha No Limit", "PLO-5"),
    "plo6": (6, "6 Card Omaha No Limit", "PLO-6"),
    "plo4-hilo": (4, "Omaha Hi/Lo No Limit", None),
    "plo5-hilo": (5, "5 Card Omaha Hi/Lo No Limit", None),
    "plo6-hilo": (6, "6 Card Omaha Hi/Lo No Limit", None),
}
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "play": "", "tournament": ""}
PLAIN_NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
ODD_NAMES = [
    *("Ann", "Ann Lee", "Ann: folds", "Ann: 2", "x (9 in chips)", "[Ah Kh]", "Seat 9", "Zoë"),
    *("<b>&amp;", "=1+1", "won ($5)", "1234", "Ann collected", 'Bo said, "', "龍", "#1"),
]
STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}
START = datetime(2024, 3, 1, 18)


class Played(NamedTuple):
    """A history with its truth. `expected` is empty unless the hand is adjusted.

    `unadjusted` has those at a showdown whose early all-in was followed by play on the river.
    """

    text: str
    number: str
    game: str
    currency: str
    big_blind: float
    won: dict[str, float]
    expected: dict[str, float]
    unadjusted: list[str]


def random_hand(seed, game="holdem", plain=False, daring=0.3):
    """Hand number `seed`. A `plain` one is of a six-seat PokerStars cash game with no extras.

    `daring` is the chance that a bet is all-in.
    """
    return Dealer(seed, game, plain, daring).play()


class Dealer:
    def __init__(self, seed, game, plain, daring):
        self.rng = rng = random.Random(seed)
        self.seed, self.game, self.plain, self.daring = seed, game, plain, daring
        self.is_gg = self.now_and_then(0.5) and GAMES[game][2] is not None
        currencies = ["USD", "tournament"] if self.is_gg else list(SIGNS)
        self.currency = "USD" if plain else rng.choice(currencies)
        self.unit = 100 if SIGNS[self.currency] else 1
        self.blind = 50 if plain else rng.choice([2, 10, 50, 2000])
        others = PLAIN_NAMES if plain else rng.sample(ODD_NAMES, rng.randint(1, 5))
        self.names = rng.sample(["Hero", *others], len(others) + 1)
        self.stack = {
            name: rng.randint(1, 2 * self.blind)
            if self.now_and_then(0.15)
            else rng.randint(20 * self.blind, 150 * self.blind)
            for name in self.names
        }
        ranks = "23456789TJQKA"[4 * game.startswith("short") :]
        self.deck = [rank + suit for rank in ranks for suit in "cdhs"]
        rng.shuffle(self.deck)
        self.cards = {name: self.draw(GAMES[game][0]) for name in self.names}
        self.before = dict(self.stack)
        self.stake = dict.fromkeys(self.names, 0)
        self.street = dict(self.stake)
        self.live = list(self.names)
        self.lines, self.board, self.dead_money = [], [], 0
        self.had_early_all_in = False

    def now_and_then(self, chance):
        return not self.plain and self.rng.random() < chance

    def draw(self, count):
        return [self.deck.pop() for _ in range(count)]

    def money(self, amount):
        digits = f"{amount / self.unit:{',' * self.is_gg}.2f}"
        digits = digits.rstrip("0").rstrip(".") if self.is_gg else digits.removesuffix(".00")
        return SIGNS[self.currency] + digits

    def pay(self, name, words, amount, dead=0, is_bet=True):
        """Take the chips, of which `dead` are no part of the player's stake."""
        amount = min(amount, self.stack[name])
        if amount:
            dead = min(dead, amount)
            self.stack[name] -= amount
            self.dead_money += dead
            self.stake[name] += amount - dead
            self.street[name] += (amount - dead) * is_bet
            words = words.format(self.money(amount), self.money(self.street[name]))
            self.lines.append(f"{name}: {words}{' and is all-in' * (not self.stack[name])}")

    def play(self):
        self.open()
        first = self.post()
        self.lines.append("*** HOLE CARDS ***")
        for name in self.names:
            if name == "Hero" or self.is_gg:
                self.lines.append(f"Dealt to {name} {show(self.cards[name]) * (name == 'Hero')}")
        self.bet(first)
        while len(self.board) < 5 and sum(self.stack[name] > 0 for name in self.live) > 1:
            self.had_early_all_in = not all(self.stack[name] for name in self.live)
            self.board = self.turn_up(self.board)
            self.street = dict.fromkeys(self.names, 0)
            self.bet(0)
        return self.settle()

    def open(self):
        self.number = f"{'HD' * self.is_gg}{self.seed + 1000}"
        title = GAMES[self.game][1 + self.is_gg]
        stakes = f"{self.money(self.blind // 2)}/{self.money(self.blind)}"
        if self.currency == "tournament":
            ante = f"({self.blind // 2})" * self.is_gg
            title = f"Tournament #7, Omaha Fans (2), $5+$1 USD {title} - Level II ({stakes}{ante})"
        else:
            code = f" {self.currency}" * (self.unit > 1 and not self.is_gg)
            title = f" {title} ({stakes}{code})"
        room = "Poker" if self.is_gg else "PokerStars" + " Zoom" * self.now_and_then(0.3)
        time = f"{START + timedelta(minutes=self.seed):%Y/%m/%d %H:%M:%S}{' ET' * (not self.is_gg)}"
        self.lines.append(f"{room} Hand #{self.number}: {title} - {time}")
        self.lines.append(f"Table 'Vega' 6-max Seat #{len(self.names)} is the button")
        for seat, name in enumerate(self.names, 1):
            self.lines.append(f"Seat {seat}: {name} ({self.money(self.stack[name])} in chips)")

    def post(self):
        """Take the forced bets, and say which seat is first to act."""
        (small, big, *others), blind, half = self.names, self.blind, self.blind // 2
        if self.is_gg and self.now_and_then(0.2):
            self.dead_money += 10 * blind
            self.lines.append(f"Cash Drop to Pot : total {self.money(10 * blind)}")
        if self.now_and_then(0.3):
            for name in self.names:
                self.pay(name, "posts the ante {}", half, is_bet=False)
        elif self.now_and_then(0.3):
            self.pay(big, "posts the ante {}", blind, dead=blind)
        self.pay(small, "posts small blind {}", half)
        self.pay(big, "posts big blind {}", blind)
        for name in others:
            if self.stack[name] > 5 * blind and self.street[big] and self.now_and_then(0.2):
                if name == others[0] and self.is_gg:
                    self.pay(name, "straddle {1}", 2 * blind)
                    self.pay(name, "straddle {1}", 2 * blind * self.now_and_then(0.5))
                    return 3
                if self.is_gg:
                    self.pay(name, "posts missed blind {}", half, dead=half)
                    self.pay(name, "posts big blind {}", blind)
                elif self.now_and_then(0.5):
                    self.pay(name, "posts small & big blinds {}", half + blind, dead=half)
                else:
                    self.pay(name, "posts small blind {}", half, dead=half)
        return 2

    def bet(self, first):
        """A round of betting."""
        rng, names = self.rng, self.names
        waiting = names[first:] + names[:first]
        step = self.blind
        while waiting:
            name = waiting.pop(0)
            high = max(self.street.values())
            owed = high - self.street[name]
            rivals = [other for other in self.live if other != name and self.stack[other]]
            if name not in self.live or not self.stack[name] or not (owed or rivals):
                continue
            if self.now_and_then(0.03):
                self.lines.append(f'{name} said, "Poker Hand #HD1: Hero: calls $1"')
            if rivals and self.stack[name] > owed and rng.random() < 0.25:
                step = max(step, high, sum(self.stake.values()) // 2)
                more = self.stack[name] - owed
                more = more if rng.random() < self.daring else min(more, step)
                self.pay(
                    name, f"raises {self.money(more)} to {{1}}" if high else "bets {}", owed + more
                )
                at = names.index(name)
                waiting = names[at + 1 :] + names[:at]
            elif not owed:
                self.lines.append(f"{name}: checks")
            elif rng.random() < (0.7 if self.plain else 0.4):
                self.lines.append(f"{name}: folds")
                self.live.remove(name)
            else:
                self.pay(name, "calls {}", owed)

    def turn_up(self, board, run=""):
        new = self.draw(1 if board else 3)
        cards = f"{show(board)} {show(new)}" if board else show(new)
        self.lines.append(f"*** {run}{STREETS[len(board + new)]} *** {cards}")
        return board + new

    def settle(self):
        *_, second, top = sorted(self.names, key=self.stake.get)
        if uncalled := self.stake[top] - self.stake[second]:
            self.stake[top] -= uncalled
            self.stack[top] += uncalled
            if not self.now_and_then(0.3):
                self.lines.append(f"Uncalled bet ({self.money(uncalled)}) returned to {top}")
        pot = sum(self.stake.values()) + self.dead_money
        rake = pot // 20 * (self.currency != "tournament")
        jackpot = rake // 3 * self.is_gg
        kept = 1 - (rake + jackpot) / pot
        is_all_in = len(self.live) > 1 and len(self.board) < 5
        paid = {name: self.before[name] - self.stack[name] for name in self.names}
        worth = self.shares([self.board]) if is_all_in else {}
        expected = {name: (worth[name] * kept - paid[name]) / self.unit for name in worth}

        prizes = {name: int(share * kept) for name, share in self.shares(self.run_out()).items()}
        prizes[max(prizes, key=prizes.get)] += pot - rake - jackpot - sum(prizes.values())
        may_cash_out = is_all_in and self.unit > 1 and self.now_and_then(0.2)
        takings, notes = self.award(prizes, self.rng.choice(self.live) if may_cash_out else None)

        fees = f" | Rake {self.money(rake)}" + f" | Jackpot {self.money(jackpot)}" * self.is_gg
        self.lines += "*** SUMMARY ***", f"Total pot {self.money(pot)}{fees}"
        for seat, name in enumerate(self.names, 1):
            self.lines.append(f"Seat {seat}: {name} {notes.get(name, 'folded before Flop')}")
        won = {name: (takings.get(name, 0) - paid[name]) / self.unit for name in self.names}
        text, blind = "\n".join(self.lines) + "\n\n\n", self.blind / self.unit
        unadjusted = self.live * (self.had_early_all_in and not is_all_in)
        return Played(text, self.number, self.game, self.currency, blind, won, expected, unadjusted)

    def run_out(self):
        """Deal the rest of the board once or more, and turn the hands over."""
        if len(self.live) == 1:
            return [self.board]
        most = 3 if len(self.deck) >= 15 and len(self.board) < 5 else 1
        runs = self.rng.randint(1, most) if self.now_and_then(0.4) else 1
        boards = []
        for run in ["FIRST ", "SECOND ", "THIRD "][:runs] if runs > 1 else [""]:
            boards.append(self.board)
            while len(boards[-1]) < 5:
                boards[-1] = self.turn_up(boards[-1], run)
        self.lines.append("*** SHOWDOWN ***" if self.is_gg else "*** SHOW DOWN ***")
        remark = " (HI: a pair; LO: 8,5,4,2,A)" if "hilo" in self.game else " (a pair)"
        self.lines += (f"{name}: shows {show(self.cards[name])}{remark}" for name in self.live)
        return boards

    def shares(self, boards):
        """Each live player's chips before rake, on average over the boards."""
        shares = dict.fromkeys(self.live, 0.0)
        levels = sorted({self.stake[name] for name in self.live})
        for at, (floor, ceiling) in enumerate(pairwise([0, *levels])):
            chips = sum(min(max(stake, floor), ceiling) - floor for stake in self.stake.values())
            chips += self.dead_money * (at == 0)
            rivals = [name for name in self.live if self.stake[name] >= ceiling]
            dead = [card for name in self.live if name not in rivals for card in self.cards[name]]
            for board in boards:
                hands, equities = [self.cards[name] for name in rivals], [1]
                if len(rivals) > 1:
                    spot = pokeq.Spot(hands, board=board, dead=dead, game=self.game)
                    equities = pokeq.equity(spot, method="exact", threads=1).equity
                for name, equity in zip(rivals, equities, strict=True):
                    shares[name] += chips * equity / len(boards)
        return shares

    def award(self, prizes, casher):
        """Pay out. Gives each player's takings, and the summary's words on them."""
        takings, notes, price = dict(prizes), {}, self.rng.randint(1, 20 * self.blind)
        for name, prize in prizes.items():
            outcome = f"won ({self.money(prize)})" if prize else "lost"
            notes[name] = f"showed {show(self.cards[name])} and {outcome}"
            if name == casher and not self.is_gg:
                takings[name], fee = price, f"Cash Out Fee {self.money(1)}"
                self.lines.append(f"{name} cashed out the hand for {self.money(price)} | {fee}")
                notes[name] += " (pot not awarded as player cashed out)" * (prize > 0)
                continue
            if name == casher:
                takings[name] += -price if prize else price
                words = "Pays Cashout Risk" if prize else "Receives Cashout"
                self.lines.append(f"{name}: {words} ({self.money(price)})")
            if prize:
                self.lines.append(f"{name} collected {self.money(prize)} from pot")
        if len(prizes) == 1:
            notes = {name: f"collected ({self.money(prize)})" for name, prize in prizes.items()}
        return takings, notes


def show(cards):
    return f"[{' '.join(cards)}]"
