"""Play and Formula, in a real browser."""

import pytest

import kakuro_smt as ks

from ..support import AMBIGUOUS, KENKEN, SIX, graded, hard_puzzle, wait_for
from .conftest import client_of, serving
from .using import PHONE, click, downloaded, load, press, reads, shows

pytestmark = pytest.mark.slow


def test_digits_marks_undo_and_redo(page):
    load(page, SIX)
    press(page, "2", "ArrowRight", "p", "3", "1", "2", "2")
    reads(page, 2, 1, "empty, candidates 1 3")
    shows(page, "#standing", "Across 32 cells, 1 to go")
    press(page, *["Control+z"] * 5)
    reads(page, 1, 1, "empty")
    press(page, "Control+y")
    reads(page, 1, 1, "2")


def test_help_comes_in_three_sizes(page):
    load(page, SIX)
    press(page, "2")
    click(page, "Right so far?")
    page.wait_for_selector("#hint .failure")
    reads(page, 1, 1, "2, column")
    click(page, "Next step")
    reads(page, 1, 1, "2, wrong")
    click(page, "Erase it")
    click(page, "Where to look")
    page.wait_for_selector("#board .open.reason")
    click(page, "Next step")
    click(page, "Write it in")
    ((x, y, digit),) = ks.hint(ks.load(SIX))[0].placed[:1]
    reads(page, x, y, f"{digit}, column")


def test_a_hint_checks_pencil_marks(page):
    load(page, KENKEN)
    press(page, "p", "4")
    click(page, "Next step")
    shows(page, "#hint", "wrong marks")


def test_a_long_chain_goes_on_through_pencil_marks(page):
    puzzle, digits = ks.loads(graded()[22]["puzzle"]), []
    while (hint := ks.hint(puzzle, digits)).shown == len(hint.premises):
        digits += hint[0].placed
    load(page, puzzle)
    for x, y, digit in digits:
        page.click(f"#cell-{x}-{y}")
        press(page, str(digit))
    click(page, "Next step")
    click(page, "Pencil these in, and go on")
    x, y, candidates = hint.marks[0]
    page.wait_for_selector("#hint button")
    assert hint.premises[0].text not in page.inner_text("#hint")
    click(page, "Edit")
    click(page, "Play")
    reads(page, x, y, f"empty, candidates {' '.join(map(str, candidates))},")


def test_stepping_through_and_solving(page):
    load(page, KENKEN)
    click(page, "Step through")
    click(page, "Next")
    shows(page, "#step", f"Step 2 of {len(ks.steps(ks.load(KENKEN)))}")
    click(page, "Back to my digits")
    click(page, "Solve")
    shows(page, "#standing", "Solved")
    load(page, AMBIGUOUS)
    click(page, "Solve")
    shows(page, "#warnings", "one of several solutions")


def test_a_phone_plays_by_touch_and_never_scrolls_sideways(visit):
    page = visit(**PHONE)
    page.tap("#cell-2-1")
    page.get_by_role("button", name="9", exact=True).tap()
    reads(page, 2, 1, "9")
    for mode in ("Edit", "Formula", "Play"):
        click(page, mode)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_formula_and_the_race(page):
    load(page, SIX, "Formula")
    shows(page, "#smt", "(assert (= (+ c_1_1 c_2_1) 3))")
    click(page, "down clue 4 at (1,0)")
    shows(page, "#smt", "(assert (= (+ c_1_1 c_1_2) 4))")
    page.select_option("#encoding", "bv")
    shows(page, "#smt", "BitVec")
    assert downloaded(page, "Download the whole formula").decode() == ks.to_smt2(ks.load(SIX), "bv")
    click(page, "Race the encodings")
    page.wait_for_selector("#lanes tr:last-child .solved", state="attached")
    assert page.locator("#lanes .solved").count() == 6


def test_cancelling_frees_the_worker(page, client):
    load(page, hard_puzzle())
    with page.expect_request("**/api/steps") as asked:
        click(page, "Step through")
    progress = f"/page/progress/{asked.value.headers['x-job']}"
    wait_for(lambda: client.get(progress).json())
    page.locator("#solution-notices").get_by_text("Cancel").click()
    shows(page, "#solution-notices", "Cancelled.")
    wait_for(lambda: client.get(progress).json() is None, 5)


def test_the_server_goes_away_and_comes_back(visit):
    with serving(SIX) as server:
        page = visit(server.address)
        shows(page, "#name", "Kakuro 6")
        click(page, "Play")
        server.terminate()
        server.wait()
    click(page, "Solve")
    shows(page, "#solution-notices", "The server does not answer")
    port = server.address.strip("/").rpartition(":")[2]
    with serving("--port", port) as again, client_of(again) as client:
        client.get("/")
        page.locator("#solution-notices").get_by_text("Try again", exact=True).click()
        shows(page, "#standing", "Solved")


def test_the_page_works_behind_the_token(visit):
    with serving("--host", "localhost") as server:
        shows(visit(server.address), "#standing", "Across 30")
