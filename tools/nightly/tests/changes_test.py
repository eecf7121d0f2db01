import sqlite3
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tools.nightly import dashboard, junit
from tools.nightly.changes import Change, compare
from tools.nightly.history import History
from tools.nightly.records import Check, Night, NightlyError, Result

NIGHT = Night("2026-01-01T00:00:00+00:00", "a" * 40, False, 1, "some CPU", 2, None, None, "21.1.8", "cpu")
CHECK = Check("triton/softmax", "cpu", ("diff", "softmax", "--on", "cpu"))
STEADY = [0.0100, 0.0101, 0.0099, 0.0102, 0.0100]
NOISY = [0.010, 0.013, 0.008, 0.012, 0.009]


def result_of(word):
    return Result(CHECK, "differs", {}, is_flaky=True) if word == "flaky" else Result(CHECK, word, {})


def timed(seconds):
    return Result(CHECK, "identical", {}, seconds=seconds)


@pytest.mark.parametrize(
    "verdicts, change",
    [
        ("identical", Change.PASSING),
        ("differs", Change.FAILING),
        ("identical rounding", Change.PASSING),
        ("rounding differs", Change.NEW_FAILURE),
        ("identical unchecked", Change.NEW_FAILURE),
        ("unchecked crash", Change.NEW_FAILURE),
        ("unchecked unchecked", Change.FAILING),
        ("identical differs differs", Change.FAILING),
        ("differs identical", Change.FIXED),
        ("identical flaky", Change.FLAKY),
        ("identical flaky identical", Change.PASSING),
        ("identical flaky differs", Change.NEW_FAILURE),
    ],
)
def test_change_of_verdict(verdicts, change):
    *earlier, tonight = map(result_of, verdicts.split())
    assert compare(NIGHT, tonight, [(NIGHT, result) for result in earlier]).change == change


@pytest.mark.parametrize(
    "earlier, seconds, change",
    [
        (STEADY, 0.0120, Change.SLOWER),
        (STEADY, 0.0105, Change.PASSING),
        (NOISY, 0.0150, Change.PASSING),
        (NOISY, 0.0300, Change.SLOWER),
        (STEADY[:4], 0.0300, Change.PASSING),
        ([*STEADY, 0.0120], 0.0120, Change.STILL_SLOWER),
        ([0.00001] * 5, 0.0001, Change.PASSING),
    ],
)
def test_change_of_time(earlier, seconds, change):
    assert compare(NIGHT, timed(seconds), [(NIGHT, timed(time)) for time in earlier]).change == change


def test_times_from_other_hardware_are_not_compared():
    past = [(replace(NIGHT, cpu="a faster CPU"), timed(time)) for time in STEADY]
    assert compare(NIGHT, timed(0.03), past).change == Change.PASSING


def test_a_night_that_is_not_reported_is_not_recorded(tmp_path):
    history = History(tmp_path / "history")
    with history.adding(NIGHT, [timed(1.0)]):
        pass
    with pytest.raises(KeyboardInterrupt), history.adding(NIGHT, [timed(2.0)]):
        raise KeyboardInterrupt
    assert History(tmp_path / "history").past(*CHECK.key) == [(NIGHT, timed(1.0))]


@pytest.mark.parametrize(
    "pragma, problem", [("user_version = 2", "version 2"), ("application_id = 0", "not a nightly")]
)
def test_a_database_that_is_not_ours_is_refused(tmp_path, pragma, problem):
    History(tmp_path / "history")
    sqlite3.connect(tmp_path / "history").execute(f"PRAGMA {pragma}")
    with pytest.raises(NightlyError, match=problem):
        History(tmp_path / "history")


def test_text_stays_text(tmp_path):
    name = "<script>'); DROP TABLE results; --"
    result = Result(Check(name, "cpu", ("diff", name)), "differs", {"message": "</pre>\x1b[31m]]>"})
    history = History(tmp_path / "history")
    with history.adding(NIGHT, [result]):
        findings = [compare(NIGHT, result, [])]
        junit.write(tmp_path / "junit.xml", findings, [])
        dashboard.write(tmp_path / "index.html", NIGHT, findings, [], history.tallies())
    assert history.past(name, "cpu") == [(NIGHT, result)]
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//testcase").get("name") == name
    page = (tmp_path / "index.html").read_text()
    assert "<script>" not in page and "&lt;/pre&gt;" in page
