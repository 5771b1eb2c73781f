"""What every result promises: it is immutable, it pickles, and it is valid JSON."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import pokeq
from pokeq.questions.result import FORMAT, load_result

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


def test_different_answers_differ(ask):
    assert ask(SPOT) != ask(SPOT + " dead 4h")


def test_pickles_of_the_first_format_still_open():
    stored = pickle.loads((Path(__file__).parent / "cases/results-format-1.pickle").read_bytes())
    assert list(stored) == list(QUESTIONS)
    for kind, result in stored.items():
        fresh = QUESTIONS[kind](SPOT)
        assert result.spot == fresh.spot
        figure = "chances" if kind == "hand_chances" else "equity"
        np.testing.assert_allclose(getattr(result, figure), getattr(fresh, figure), atol=1e-9)


@pytest.mark.parametrize(("number", "kind"), [(FORMAT + 1, "equity"), (FORMAT, "novelty")])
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
    [("shortdeck", "trips beat a straight"), ("shortdeck-classic", "a straight beats trips")],
)
def test_short_deck_names_its_order_everywhere(ask, game, order):
    result = ask("AsAh vs KK on Qh7h6c", game=game)
    for shown in (str(result), repr(result), result._repr_html_(), result.to_dict()["rules"]):
        assert order in shown
