"""What is reported about a draft, in the order in which the page wants it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pokeq.errors import PokeqError
from pokeq.questions.equity import EquityResult
from pokeq.ranges import Range
from pokeq.running import Progress
from pokeq.spot import SpotRecord, record_of
from pokeq.spot.narrowing import steps_of
from pokeq.study import views_of
from pokeq.views.model import Line, Table, cards, counted, plain
from pokeq.web import words
from pokeq.web.draft import Draft, draft_from_json, field
from pokeq.web.inquiry import SHARP_TIME_LIMIT, Inquiry, Report
from pokeq.web.markup import line_markup, view_markup, your_view
from pokeq.web.narrowing import steps_in_words
from pokeq.web.ranges import range_json
from pokeq.web.reading import Reading, link_to, read_draft, sentence
from pokeq.web.topics import Topic, topics_of

_LONGEST_TITLE = 80
_ROUGH = "The sample is too rough to rank every hand."
_STILL_ROUGH = (
    f"There are too many hands to rank in {SHARP_TIME_LIMIT} seconds: "
    "narrow the range, or deal more cards."
)


def report_study(body: object, report: Report) -> None:
    """How the draft reads, then its equity, then the slower views."""
    draft = draft_from_json(body)
    reading = read_draft(draft)
    spot = record_of(reading.spot) if reading.spot else None
    topics = topics_of(spot) if spot else []
    givens = list(_givens(draft, spot)) if spot else []
    facts = {key: label for key, label, _ in givens} | dict(
        _facts(spot, draft.order) if spot else ()
    )
    report(_reading_json(draft, reading, facts, topics))
    if reading.spot is None or spot is None:
        return
    for key, _, line in givens:
        _report_fact(key, line, report)
    live = dict(_live_counts(draft, spot))

    def sharpen(progress: Progress) -> None:
        report({"type": "progress", "key": "equity", "fraction": progress.fraction})
        if progress.result:
            _report_equity(progress.result, live, report, final=False)

    inquiry = Inquiry(draft, reading.spot, report)
    inquiry.progress = sharpen
    if len(spot.players) > 1:
        _report_equity(inquiry.fresh_equity(), live, report, final=True)
    for key, _, make_line in _holdings(spot, draft.order):
        _report_fact(key, make_line(), report)
    # The verdict's own facts come before the views of ranges.
    for topic in sorted(topics, key=lambda topic: topic.key not in facts):
        if topic.shown == "always":
            _report_answer(topic, inquiry, (), report, with_fact=topic.key in facts)


def report_topic(body: object, report: Report) -> None:
    """One panel that the user has opened or filled in."""
    draft, key = draft_from_json(field(body, "draft", dict)), field(body, "key", str)
    amounts, spot = field(body, "amounts", list), read_draft(draft).spot
    topics = {topic.key: topic for topic in topics_of(record_of(spot))} if spot else {}
    if spot is None or key not in topics:
        raise PokeqError("this spot has no such question")
    fields = [str] * len(topics[key].fields)
    if list(map(type, amounts)) not in (fields, fields + [str] * len(topics[key].tournament)):
        raise PokeqError(f"the request needs {len(fields)} 'amounts', as text")
    inquiry = Inquiry(draft, spot, report, field(body, "sharp", bool))
    _report_answer(topics[key], inquiry, amounts, report)


def _givens(draft: Draft, spot: SpotRecord) -> Iterator[tuple[str, str, Line]]:
    """The keys, labels and lines of what changes the answer, but may be scrolled out of sight."""
    if draft.twice:
        rest = {0: "The whole board is", 3: "The turn and the river are", 4: "The river is"}
        start = "Nothing is left to be" if all(draft.board) else "The rest of the board is"
        yield "twice", "Run it twice", plain(f"{rest.get(len(spot.board), start)} dealt twice")
    if spot.dead:
        yield "dead", "Dead cards", cards(spot.dead)
    for seat in range(len(spot.players)):
        if steps := steps_of(seat, draft.narrowing):
            label = f"Player {seat + 1} keeps" if seat else "You keep"
            yield f"kept-{seat}", label, plain(steps_in_words(steps, len(spot.board)))


def _holdings(spot: SpotRecord, order: str) -> Iterator[tuple[str, str, Callable[[], Line]]]:
    """The keys and the labels of what you hold on each board, and what makes their lines."""
    boards, hand = spot.by_differing_board(), spot.known_hand(0)
    for number, each in enumerate(boards if hand else (), 1):
        has_flop, is_only = len(each.board) >= 3, len(boards) == 1
        key, where = ("", "") if is_only else (f"-{number}", f", board {number}")
        if has_flop or is_only:
            yield f"now{key}", f"You hold{where}", partial(words.holding, each, hand or (), order)
        if has_flop and spot.game.hi_lo:
            yield f"low{key}", f"For the low{where}", partial(words.low_holding, each, hand or ())


def _facts(spot: SpotRecord, order: str) -> Iterator[tuple[str, str]]:
    """The keys and the labels of the lines under the verdict."""
    dealt, contested = len(spot.board), len(spot.players) > 1
    yield from ((key, label) for key, label, _ in _holdings(spot, order))
    if contested and spot.game.hi_lo:
        yield "halves", "Your share"
    if contested and spot.second_board is not None:
        yield "scoops", "Over both boards"
    if "chances" in views_of(spot) and (dealt < 5 or not spot.known_hand(0)):
        yield "chances", "Likely to end with"
    if "next" in views_of(spot):
        yield "next", "Cards that help"
    if contested:
        yield "count", "How it was counted"


def _reading_json(
    draft: Draft, reading: Reading, facts: dict[str, str], topics: Sequence[Topic]
) -> dict[str, Any]:
    link = link_to(draft, reading)
    text = draft.text() if link else ""
    return {
        "type": "reading",
        "link": link,
        "title": text[:_LONGEST_TITLE],
        # The box has one line, and some solvers' files need theirs.
        "text": text if text.isprintable() and not draft.narrowing else link,
        "problems": reading.problems,
        "notes": reading.notes,
        "ranges": {seat: range_json(draft, seat, hands) for seat, hands in reading.ranges.items()},
        "faults": {
            seat: [_script_length(draft.seats[seat][:at]) for at in (fault.start, fault.end)]
            for seat, fault in reading.faults.items()
        },
        "facts": list(facts.items()),
        "topics": [topic.to_json() for topic in topics],
    }


def _script_length(text: Sequence[str]) -> int:
    """Scripts count text in units of UTF-16."""
    return len(str(text).encode("utf-16-le")) // 2


def _live_counts(draft: Draft, spot: SpotRecord) -> Iterator[tuple[int, str]]:
    """A narrowed seat counts only its live combos, where the equity's table counts them all."""
    for seat, hands in enumerate(spot.players):
        if isinstance(hands, Range) and steps_of(seat, draft.narrowing):
            live = len(hands.without(draft.cards_out()))
            if live < len(hands):
                yield seat, f"{live:,} of them live"


def _report_equity(result: EquityResult, live: dict[int, str], report: Report, final: bool) -> None:
    spot, view = record_of(result.spot), your_view(result)
    table, *by_board = view.blocks
    assert isinstance(table, Table)
    rows = [
        row._replace(remark=", ".join(filter(None, (row.remark, live.get(seat)))))
        for seat, row in enumerate(table.rows)
    ]
    report(
        {
            "type": "equity",
            "final": final,
            "verdict": words.verdict(result),
            "shares": [words.share_json(result, seat, spot) for seat in range(len(spot.players))],
            "html": view_markup(
                view._replace(blocks=[table._replace(rows=rows), *by_board], footer="")
            ),
        }
    )
    if spot.game.hi_lo:
        _report_fact("halves", words.halves(result), report)
    if spot.second_board is not None:
        _report_fact("scoops", words.scoops(result), report)
    so_far = f"Sampling: {counted(result.deals, 'showdown')} so far; ± is the 95% interval"
    _report_fact("count", plain(view.footer if final else so_far), report)


def _report_fact(key: str, line: Line, report: Report) -> None:
    report({"type": "fact", "key": key, "html": f"<span>{line_markup(line)}</span>"})


def _report_answer(
    topic: Topic, inquiry: Inquiry, amounts: Sequence[str], report: Report, with_fact: bool = False
) -> None:
    """A question that the library refuses leaves the others standing."""
    key = topic.key
    inquiry.progress = lambda run: report(
        {"type": "progress", "key": key, "fraction": run.fraction}
    )
    try:
        view, hint, fact, rough = topic.answer(inquiry, *amounts)
    except PokeqError as error:
        message, fact = sentence(error), plain("Not counted")
    else:
        hinted = f'<p class="hint">{hint}</p>' if hint else ""
        markup, offer = hinted + view_markup(view), rough and not inquiry.sharp
        report({"type": "view", "key": key, "html": markup, "rough": offer})
        message = (_ROUGH if offer else _STILL_ROUGH) if rough else ""
    if message:
        report({"type": "message", "key": key, "text": message})
    if with_fact and fact:
        _report_fact(key, fact, report)
