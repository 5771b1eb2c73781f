"""The dialect of PokerStars, which GGPoker shares."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from pokeq.luck_report.histories.hand import PLACES, Hand, Heading, HistoryError
from pokeq.luck_report.histories.ledger import Ledger
from pokeq.text import quoted

ROOMS = "PokerStars", "GGPoker"

# Files are often joined with no line end between them. Other rooms' names end in "Poker" too.
_OPENING = re.compile(
    r"(PokerStars [A-Za-z ]{0,20}?(?:Hand|Game)|^Poker Hand|Poker Hand(?= #[A-Z])) #(\w{1,30}):"
)
_SUMMARY = re.compile(r"(?:PokerStars )?Tournament #\d+, ")
_TIME = re.compile(r"(20\d\d)/(\d\d?)/(\d\d?)(?: -)? +(\d\d?):(\d\d):(\d\d)")

# In both rooms' short deck a straight beats trips.
_GAMES = {
    "Hold'em": "holdem",
    "6+ Hold'em": "shortdeck-classic",
    "ShortDeck": "shortdeck-classic",
    "Omaha": "plo4",
    "PLO": "plo4",
    "5 Card Omaha": "plo5",
    "PLO-5": "plo5",
    "Courchevel": "plo5",
    "6 Card Omaha": "plo6",
    "PLO-6": "plo6",
    "Omaha Hi/Lo": "plo4-hilo",
    "5 Card Omaha Hi/Lo": "plo5-hilo",
    "Courchevel Hi/Lo": "plo5-hilo",
    "6 Card Omaha Hi/Lo": "plo6-hilo",
}
_OTHER_GAMES = r"S(?:plit|wap) (?:Hold'em|Omaha)|Fusion|Stud|Razz|Draw|Lowball|Badugi"
_GAME = re.compile(
    rf"({'|'.join(map(re.escape, _GAMES))}|(?:{_OTHER_GAMES})(?: Hi/Lo)?)"
    r"(?= +(?:(?:No|Pot) Limit|((?:Fixed )?Limit))| *\(| +- )"
)
_CURRENCIES = {"": "play", "$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "Rs.": "INR"}

_SIGN = r"(?:Rs\. ?|[A-Z]{0,3}[^\w\s().,:/+-] ?)?"
_AMOUNT = rf"({_SIGN}\d[\d,.]*)"
_CARDS = r"\[([^\[\]]*)\]"
_STAKES = re.compile(rf"(?:\(|, )(?:Button Blind )?(?=({_SIGN})){_AMOUNT}(?:/{_AMOUNT})?")
_NUMBER = re.compile(rf"{_SIGN}(\d{{1,15}}|[1-9]\d{{0,2}}(?:,\d{{3}}){{1,4}})(?:\.(\d{{1,8}}))?")

_SEAT = re.compile(r"Seat (\d\d?): (.+) \(([^()]*) in [Cc]hips")
_CHIPS_MOVE = re.compile(
    r"(?:(calls|bets|straddle|posts [a-z &]+?)|(raises) \S.* to) "
    rf"{_AMOUNT}(?: and is all-in| and has reached the .* cap)?"
)
_OTHER_MOVE = re.compile(r"(folds|checks)(?: [(\[].*[)\]])?|(shows) \[.*\].*")
_HEDGE = re.compile(
    r"(?:(Receives Cashout|get \w+ compensation of .*)|Pays Cashout Risk|pay premium of .*) "
    rf"\({_AMOUNT}\)"
)
_DEALT = re.compile(rf"Dealt to (.+) {_CARDS}")
_BANNER = re.compile(r"\*\*\* (?:(FIRST|SECOND|THIRD) )?(?:(FLOP|TURN|RIVER)|([A-Z ]+)) \*\*\*")
_RUNS = {None: 1, "FIRST": 1, "SECOND": 2, "THIRD": 3}
_UNCALLED = re.compile(rf"Uncalled bet \({_AMOUNT}\) returned to (.+)")
_COLLECTED = re.compile(rf"(.+) collected {_AMOUNT} from (?:main |side )?pot(?:-\d+)?")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {_AMOUNT}(?: \| Cash Out Fee .*)?")
_PROMOTION = re.compile(rf"Cash Drop to Pot ?: total {_AMOUNT}")
_POT = re.compile(rf"Total pot:? {_AMOUNT}")
_FEE = re.compile(rf"\| ([A-Za-z ]+):? {_AMOUNT}")
_REVEALED = re.compile(rf" (?:showed|mucked) {_CARDS}")
_WINNINGS = re.compile(rf" won \({_AMOUNT}\)")


def hand_start(line: str) -> int | None:
    """Where in this line a hand begins, if one does."""
    opening = _OPENING.search(line)
    return opening.start() if opening and not _is_chat(line) else None


def opens_summary(line: str) -> bool:
    """Whether this is the first line of a tournament's summary, which has places but no hands."""
    return bool(_SUMMARY.match(line))


def read_hand(lines: list[str]) -> tuple[Hand, int]:
    """The hand that these lines open with, and how many of the lines are its own."""
    rest = iter(lines[1:])
    reader = _Reader(lines[0], lines[1] if len(lines) > 1 else "")
    reader.read_play(rest)
    hand, lines_over = reader.read_summary(list(rest))
    return hand, len(lines) - lines_over


def _is_chat(line: str) -> bool:
    return line.endswith('"') and ' said, "' in line


@lru_cache(maxsize=4096)
def _amount(text: str) -> int:
    number = _NUMBER.fullmatch(text)
    if number is None:
        raise HistoryError(f"can't read the amount {quoted(text)}: rooms write it as 1,234.56")
    return int(number[1].replace(",", "") + (number[2] or "").ljust(PLACES, "0"))


def _heading(line: str, table: str) -> tuple[Heading, int, int]:
    """What the first line says, its big blind, and how many cards are face up before the flop."""
    opening, times = _OPENING.match(line), list(_TIME.finditer(line))
    if opening is None or not times:
        raise HistoryError("the hand's first line has no time such as 2024/03/31 18:05:00")
    try:
        # The last is Eastern time where there are two, which puts all of a room's files in order.
        time = datetime(*map(int, times[-1].groups()))  # type: ignore[arg-type]
    except ValueError:
        raise HistoryError(f"there is no such time as {quoted(times[-1][0])}") from None
    name, currency, stakes, big_blind = _table_kind(line[opening.end() : times[0].start()])
    if "(Play Money)" in table and currency != "tournament":
        currency = "play"
    room = ROOMS[not line.startswith("PokerStars")]
    heading = Heading(room, opening[2], time, _GAMES[name], currency, stakes)
    return heading, big_blind, int(name.startswith("Courchevel"))


@lru_cache(maxsize=256)
def _table_kind(title: str) -> tuple[str, str, str, int]:
    """The room's name for the game, the currency, the stakes and the big blind."""
    title = re.sub(r"^ *\{.*\}", "", title.replace("’", "'"))  # a home game's club
    # A tournament's name comes before its game, and may itself name any game.
    *_, game = None, *_GAME.finditer(title)
    if game is None or game[1] not in _GAMES:
        name = game[1] if game else title.strip(" -")
        raise HistoryError(f"pokeq lacks the game {quoted(name)}")
    stakes = _STAKES.search(title, game.end())
    if stakes is None:
        raise HistoryError("the hand's first line gives no stakes")
    sign, small, big = stakes.groups()
    code = re.search(r" ([A-Z]{3})\)", title[stakes.end() :])
    currency = code[1] if code else _CURRENCIES.get(sign.strip(), sign.strip())
    # A limit game's stakes are its bets, of which the smaller is the big blind.
    big_blind = _amount(small if game[2] or not big else big)
    currency = "tournament" if "Tournament #" in title else currency
    return game[1], currency, f"{small}/{big}" if big else small, big_blind


@lru_cache(maxsize=4096)
def _move(text: str) -> tuple[str, int]:
    """The verb and the amount in what follows a player's name. Other text has the verb ''."""
    if chips := _CHIPS_MOVE.fullmatch(text):
        return chips[1] or chips[2], _amount(chips[3])
    if hedge := _HEDGE.fullmatch(text):
        return "hedges", _amount(hedge[2]) * (1 if hedge[1] else -1)
    if text.startswith("get an all-in insurance"):
        return "hedges", 0
    other = _OTHER_MOVE.fullmatch(text)
    return other[1] or other[2] if other else "", 0


class _Reader:
    def __init__(self, first_line: str, table: str) -> None:
        self._ledger = Ledger(*_heading(first_line, table))
        self._seats: dict[str, str] = {}
        self._stacks: dict[str, str] = {}
        self._has_blind = False

    def read_play(self, lines: Iterator[str]) -> None:
        """Read up to the summary. The commonest lines are tried first."""
        ledger, stacks = self._ledger, self._stacks
        for line in lines:
            player, _, move = line.rpartition(": ")
            if player in stacks:
                if move == "folds":
                    ledger.fold(player)
                    continue
                if self._read_move(player, move):
                    continue
            if line[0] == "S" and (seat := _SEAT.match(line)):
                number, player, stack = seat.groups()
                if player in stacks or number in self._seats:
                    raise HistoryError(f"the line {quoted(line)} repeats a seat or a name")
                self._seats[number], stacks[player] = player, stack
            elif line[0] == "*" and (banner := _BANNER.match(line)):
                run, street, name = banner.groups()
                if street:
                    cards = line[banner.end() :].replace("[", " ").replace("]", " ").split()
                    ledger.deal(cards, _RUNS[run])
                elif name == "SUMMARY":
                    return
            elif line == "Hand cancelled":
                raise HistoryError("the hand was cancelled")
            elif stacks and not (_is_chat(line) or self._read_dealers_line(line)):
                self._read_rare_move(line)
        raise HistoryError("the hand breaks off before its summary")

    def _read_move(self, player: str, move: str) -> bool:
        """Enter what follows a player's name. False if that is not the dialect's."""
        ledger, (verb, amount) = self._ledger, _move(move)
        if verb == "folds":
            ledger.fold(player)
        elif verb == "calls":
            ledger.call(player, amount)
        elif verb in ("checks", "bets"):
            ledger.bet(player, amount)
        elif verb in ("raises", "straddle", "posts straddle"):
            ledger.raise_to(player, amount)
        elif verb == "shows":
            ledger.shown[player] = move[move.index("[") + 1 : move.index("]")].split()
        elif verb == "hedges":
            ledger.hedges[player] += amount
        else:
            return self._read_post(player, verb, amount)
        return True

    def _read_post(self, player: str, verb: str, amount: int) -> bool:
        ledger = self._ledger
        if verb == "posts the ante":
            ledger.antes[player] += amount
            return True
        if verb in ("posts big blind", "posts button blind"):
            live = amount
            # The first line may name the next level already, but a short stack posts too little.
            if amount + ledger.antes.get(player, 0) < _amount(self._stacks[player]):
                ledger.big_blind = amount
        elif verb == "posts small blind":
            # One that follows the table's own blinds makes up for a missed one.
            live = 0 if self._has_blind else amount
        elif verb == "posts small & big blinds":
            live = min(amount, ledger.big_blind)
        elif verb == "posts missed blind":
            live = 0
        else:
            return False
        self._has_blind = True
        ledger.bet(player, live)
        ledger.dead_blinds[player] += amount - live
        return True

    def _read_dealers_line(self, line: str) -> bool:
        ledger, players = self._ledger, self._stacks
        if line.startswith("Dealt to ") and line[9:] in players:
            ledger.dealt.setdefault(line[9:], [])
        elif (dealt := _DEALT.fullmatch(line)) and dealt[1] in players:
            ledger.dealt[dealt[1]] = dealt[2].split()
        elif (uncalled := _UNCALLED.fullmatch(line)) and uncalled[2] in players:
            ledger.refund(uncalled[2], _amount(uncalled[1]))
        elif (prize := _COLLECTED.fullmatch(line)) and prize[1] in players:
            ledger.collected[prize[1]] += _amount(prize[2])
        elif (cash_out := _CASHED_OUT.fullmatch(line)) and cash_out[1] in players:
            ledger.hedges[cash_out[1]] += _amount(cash_out[2])
        elif promotion := _PROMOTION.fullmatch(line):
            ledger.promotion += _amount(promotion[1])
        else:
            return False
        return True

    def _read_rare_move(self, line: str) -> None:
        """Read a move with a colon of its own, and refuse one that might move chips unseen."""
        named = [player for player in self._stacks if line.startswith(player)]
        player = max(named, key=len, default="")
        rest = line[len(player) :]
        if player and rest.startswith(": ") and self._read_move(player, rest[2:]):
            return
        if player and rest.startswith((": ", " cashed out")) and re.search(r"\d", rest):
            raise HistoryError(f"can't read the line {quoted(line)}")

    def read_summary(self, lines: list[str]) -> tuple[Hand, int]:
        """The hand, and how many lines come after it."""
        pot = _POT.match(lines[0]) if lines else None
        if pot is None:
            raise HistoryError("the hand's summary gives no total pot")
        end = 1
        for at, line in enumerate(lines):
            if line.startswith("Seat "):
                end = at + 1
                if "[" in line:
                    self._read_result(line)
            elif end > 1:
                break
        fees = {name: _amount(amount) for name, amount in _FEE.findall(lines[0])}
        heading = self._ledger.heading
        if heading.room == "GGPoker" and heading.currency != "tournament" and "Rake" not in fees:
            raise HistoryError(
                "the hand states no rake: GGPoker's cash hands of 2020 hide it, "
                "and show more won than was paid"
            )
        tax = fees.pop("Tax", 0)
        return self._ledger.close(_amount(pot[1]), sum(fees.values()), tax), len(lines) - end

    def _read_result(self, line: str) -> None:
        """A seat's last line has cards that were mucked, and winnings that a cash-out gave up."""
        seat, _, text = line.removeprefix("Seat ").partition(": ")
        player = self._seats.get(seat)
        if player and (cards := _REVEALED.search(text, len(player))):
            self._ledger.shown[player] = cards[1].split()
            if "pot not awarded" in text[cards.end() :]:
                winnings = _WINNINGS.findall(text, cards.end())
                self._ledger.kept_by_room += sum(map(_amount, winnings))
