"""What every result promises: it is immutable, it pickles, and it is valid JSON."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from stored_cases import stored_cases

import pokeq
from pokeq.results.result import PICKLE_FORMAT, load_result

SPOT = "QQ+, AKs:0.5 vs AhKh on Qh7h2c3d"
QUESTIONS = {
    "equity": pokeq.equity,
    "pot_odds": lambda spot, **options: pokeq.equity(spot, **options).pot_odds(150, 50, seat=1),
    "hand_chances": pokeq.hand_chances,
    "next_cards": pokeq.next_cards,
    "combo_equity": pokeq.combo_equity,
}


@pytest.fixture(params=QUESTIONS)
def ask(request):
    return QUESTIONS[request.param]


@pytest.fixture(
    params=[{}, {"method": "sample", "samples": 500, "seed": 7}], ids=["exact", "sample"]
)
def result(request, ask):
    return ask(SPOT, **request.param)


def figures(result):
    values = {name: getattr(result, name) for name in dir(result) if not name.startswith("_")}
    return {name: value for name, value in values.items() if not callable(value)}


def test_nothing_can_be_changed(result):
    for each in (result, pickle.loads(pickle.dumps(result))):
        for name, value in {**figures(each), "novelty": 1}.items():
            with pytest.raises(AttributeError):
                setattr(each, name, value)
            assert not isinstance(value, list | dict)
            assert not (isinstance(value, np.ndarray) and value.flags.writeable)


def test_a_pickle_comes_back_whole(result):
    loaded = pickle.loads(pickle.dumps(result))
    assert type(loaded) is type(result)
    np.testing.assert_equal(figures(loaded), figures(result))
    assert loaded == result
    assert hash(loaded) == hash(result)


def test_a_pickle_names_nothing_of_numpy_s(result):
    class WithoutNumpy(pickle.Unpickler):
        def find_class(self, module, name):
            assert module.startswith("pokeq")
            return super().find_class(module, name)

    assert WithoutNumpy(io.BytesIO(pickle.dumps(result))).load() == result


def test_a_table_holds_the_result_s_figures(result):
    table = result.to_table()
    assert len({len(column) for column in table.values()}) == 1
    rows = [dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True)]
    kind = result.to_dict()["kind"]
    keys, count = {
        "equity": (["seat"], 2),
        "pot_odds": (["seat"], 1),
        "hand_chances": (["seat", "category"], 18),
        "next_cards": (["seat", "card"], 2 * 46),
        "combo_equity": (["hand"], 12),
    }[kind]
    assert list(table)[: len(keys)] == keys
    assert len({tuple(row[key] for key in keys) for row in rows}) == len(rows) == count
    for row in rows:
        place = ()
        if kind == "combo_equity":
            place = (result.combos.tolist().index(list(pokeq.parse_cards(row["hand"]))),)
        elif kind == "next_cards":
            place = (*pokeq.parse_cards(row["card"]), row["seat"])
        elif kind == "hand_chances":
            place = row["seat"], pokeq.Category[row["category"].upper().replace(" ", "_")]
        elif kind == "equity":
            place = (row["seat"],)
        for name in set(table) - {*keys, "pot", "call"}:
            figure = np.asarray(getattr(result, name))
            np.testing.assert_equal(row[name], figure[place[: figure.ndim]])


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames_take_a_table(ask, library):
    table = ask(SPOT).to_table()
    frame = pytest.importorskip(library).DataFrame(table)
    assert {name: frame[name].to_list() for name in frame.columns} == table


def test_different_answers_differ(ask):
    assert ask(SPOT) != ask(SPOT + " dead 4h")


def test_pickles_of_the_first_format_still_open():
    stored = pickle.loads((Path(__file__).parent / "cases/results-format-1.pickle").read_bytes())
    assert list(stored) == list(QUESTIONS)
    for kind, result in stored.items():
        fresh = QUESTIONS[kind](SPOT)
        assert result.to_table().keys() == fresh.to_table().keys()
        assert result.spot == fresh.spot
        figure = "chances" if kind == "hand_chances" else "equity"
        np.testing.assert_allclose(getattr(result, figure), getattr(fresh, figure), atol=1e-9)


def test_stored_hi_lo_results_open_whole_and_give_the_stored_json():
    stored = pickle.loads((Path(__file__).parent / "cases/results-format-2.pickle").read_bytes())
    assert {result.exact for result in stored} == {True, False}
    for result, data in zip(stored, stored_cases("results"), strict=True):
        now = result.to_dict()
        assert now.pop("breakdown", {}) == pytest.approx(data.pop("breakdown", {}))
        assert {key: now[key] for key in data} == data
        assert "hi-lo" in str(result)


@pytest.mark.parametrize(
    ("number", "kind"), [(PICKLE_FORMAT + 1, "equity"), (PICKLE_FORMAT, "novelty")]
)
def test_a_later_release_s_pickle_is_refused(number, kind):
    with pytest.raises(pokeq.PokeqError, match="later pokeq"):
        load_result(number, kind, {})


def test_to_dict_is_json_with_the_result_s_figures(result):
    data = result.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert data["format"] == 1
    assert pokeq.Spot.parse(data["spot"]) == result.spot
    for name, value in figures(result).items():
        if name not in ("spot", "now", "combos"):
            stored = data[name]
            np.testing.assert_equal(
                np.array(stored, float) if type(stored) is list else stored, value
            )


def test_to_dict_keeps_the_keys_of_the_first_format(result):
    common = "format kind spot game rules board dead exact stopped deals seed margin"
    own = {
        "equity": "equity win tie stderr",
        "pot_odds": "seat pot call required equity ev verdict",
        "hand_chances": "categories chances stderr now",
        "next_cards": "cards probability equity change stderr outs",
        "combo_equity": "seat combos probability equity stderr by_class",
    }
    data = result.to_dict()
    assert set(data) >= {*common.split(), *own[data["kind"]].split()}


def test_a_result_says_how_it_was_counted(result):
    assert result.exact == (result.stopped == "exact") == (result.seed is None)
    assert ("Exact: every one of" if result.exact else "seed 7") in str(result)
    assert ("±" in str(result)) != result.exact


def test_seed_and_deals_replay_a_sample(ask):
    first = ask(SPOT, method="sample", margin=0.02)
    again = ask(SPOT, method="sample", seed=first.seed, samples=first.deals)
    assert {**again.to_dict(), "stopped": "margin"} == first.to_dict()


@pytest.mark.parametrize(
    ("game", "order"),
    [
        ("shortdeck-triton", "trips beat a straight"),
        ("shortdeck-classic", "a straight beats trips"),
    ],
)
def test_short_deck_names_its_order_everywhere(ask, game, order):
    result = ask("AsAh vs KK on Qh7h6c", game=game)
    for shown in (str(result), repr(result), result._repr_html_(), result.to_dict()["rules"]):
        assert order in shown
