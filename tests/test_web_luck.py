"""The page's request for a luck report, without a browser."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from web_server import running

import pokeq
from pokeq.web import luck
from pokeq.web.inquiry import Report

STARS = Path(__file__).parent / "cases/histories/pokerstars.txt"


def upload(files, player="", more=b""):
    listed = [{"name": name, "size": len(data)} for name, data in files.items()]
    heading = json.dumps({"player": player, "files": listed}).encode()
    return b"".join([heading, b"\n", *files.values(), more])


def answer(body):
    reports = []
    luck.report_luck(BytesIO(body), Report(reports.append))
    return reports[-1]


def zipped(name, data):
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as writer:
        writer.writestr(name, data)
    return archive.getvalue()


def test_a_zip_between_other_files_gives_the_librarys_figures(tmp_path):
    pytest.importorskip("uvicorn")
    files = {"a.txt": b"", "hands.zip": zipped("in/stars.txt", STARS.read_bytes()), "z.txt": b""}
    with running(tmp_path) as server:
        *progress, report, ending = server.reports("luck", upload(files))
    assert ending == {"type": "done"}
    assert (fractions := [each["fraction"] for each in progress]) == sorted(fractions) != []
    for totals in pokeq.luck(STARS).totals.values():
        assert f"{totals.expected_bb100:+,.2f}" in report["html"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\n", "not JSON"),
        (b'{"player": "", "files": [7]}\n', "name"),
        (b'{"player": "", "files": [{"name": "a.txt", "size": -1}]}\n', "negative size"),
        (b'{"player": "", "files": [{"name": "a.txt", "size": 9}]}\nshort', "sizes"),
        (b'{"player": "", "files": [{"name": "a.zip", "size": %d}]}\nshort' % 10**30, "sizes"),
        (upload({"a.txt": b"hello"}, more=b"!"), "sizes"),
        (upload({}), "found no hand history"),
    ],
    ids=range(8),
)
def test_a_bad_request_is_refused_by_its_cause(body, cause):
    with pytest.raises(pokeq.PokeqError, match=cause):
        answer(body)


def test_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(luck, "MOST_UPLOAD", 100)
    with pytest.raises(pokeq.LimitError, match="over the limit"):
        answer(upload({"stars.txt": STARS.read_bytes()}))
