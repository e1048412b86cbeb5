"""Play and Formula, in a real browser."""

import re
from dataclasses import replace
from itertools import takewhile

import pytest

import kakuro_smt as ks

from ..support import AMBIGUOUS, KENKEN, SIX, TYPO, graded, hard_puzzle, wait_for
from .conftest import client_of, serving
from .using import (
    PHONE,
    centre,
    click,
    digits_on,
    downloaded,
    kakuro_on,
    load,
    parts_of,
    press,
    reads,
    shows,
    start_kakuro,
)

pytestmark = pytest.mark.slow

BUTTONS = ("#hint-card", "#hint button", "#pad")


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


def stuck_at_a_what_if(page):
    """Plays up to a long hint that has one, asks for it, and gives its steps."""
    puzzle, digits = ks.loads(graded()[10]["puzzle"]), []
    for step in takewhile(lambda step: not step.links, ks.steps(puzzle)):
        digits += step.placed
    load(page, replace(puzzle, givens=tuple(digits)))
    click(page, "Next step")
    page.wait_for_selector("#hint button")
    return ks.hint(puzzle, digits, why=True)


def test_a_long_hint_is_stepped_through_link_by_link(page):
    hint = stuck_at_a_what_if(page)
    shows(page, "#hint", hint[-1].text)
    number, what_if = next((n, step) for n, step in enumerate(hint, 1) if step.links)
    for step in hint[:number]:
        click(page, "On in the hint")
        shows(page, "#hint", step.text)
        for x, y, digits in step.marks if not step.links else ():
            reads(page, x, y, f"empty, candidates {' '.join(map(str, digits))},")
    real = digits_on(page)
    ((x, y, supposed),) = what_if.removed
    shows(page, f"#cell-{x}-{y} .supposed", str(supposed))
    for count, link in enumerate(what_if.links, 1):
        assert page.locator(".open.wrong").count() == 0
        click(page, "On in the hint")
        shows(page, "#hint", link.text)
        for x, y, _ in link.removed:
            shows(page, f"#cell-{x}-{y} .link", str(count))
    assert page.locator(".open.wrong").count() == len(what_if.links[-1].cells)
    assert digits_on(page) == real
    click(page, "Write it in")
    x, y, digit = hint[-1].placed[0]
    reads(page, x, y, f"{digit},")


def test_a_contradiction_blames_no_real_digit_and_escape_closes_it(page):
    puzzle = ks.generate(10, "expert", 3)  # its contradiction is in a run that has a digit
    load(page, puzzle)
    for step in takewhile(lambda step: not step.links, ks.steps(puzzle)):
        for x, y, digit in step.placed:
            page.click(f"#cell-{x}-{y}")
            press(page, str(digit))
    click(page, "Next step")
    click(page, "Back in the hint")
    assert page.locator("#board g:has(> .open.wrong) > .digit").count() > 0
    assert page.locator(".digit.wrong").count() == 0
    press(page, "Escape")
    assert page.is_visible("#hint-asking")
    assert page.locator(".supposed").count() == 0


def test_the_way_to_the_selected_cell_by_row_and_column(page):
    load(page, SIX)
    page.check("#from-one")
    shows(page, ".ruler g:first-child text:last-child", "6")
    page.click("#cell-2-5")
    click(page, "A hint for this cell")
    shows(page, "#hint", "r6c3 is 3 steps away")
    for following in ("r6c3 is 2 steps away", "so r6c3 is"):
        click(page, "Write it in")
        shows(page, "#hint", following)
    page.uncheck("#from-one")
    shows(page, "#hint", "so (2,5) is")


def test_no_name_is_left_in_the_other_coordinates(page):
    load(page, replace(ks.load(TYPO), clues=ks.load(TYPO).clues[:-1]))
    shows(page, "#warnings", "run from (4,5)")
    page.check("#from-one")
    shows(page, "#warnings", "run from r6c5")
    press(page, "1", "ArrowRight", "1")
    shows(page, "#broken", "r2c2 and r2c3")
    click(page, "Formula")
    shows(page, "#groups", "across clue 3 at (0,1)")
    shows(page, ".ruler g:first-child text:last-child", "5")
    click(page, "Edit")
    shows(page, "#suspects", " at r")
    click(page, "Play")
    page.uncheck("#from-one")
    shows(page, "#broken", "(1,1) and (2,1)")
    click(page, "Edit")
    shows(page, "#suspects", " at (")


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


def test_the_keys_of_the_smallest_phone_hold_their_labels_in_one_row(visit):
    keys = visit(**PHONE | {"viewport": {"width": 320, "height": 568}}).locator("#pad button")
    assert keys.evaluate_all("keys => keys.every(key => key.scrollWidth <= key.clientWidth)")
    assert len(set(keys.evaluate_all("keys => keys.map(key => key.offsetTop)"))) == 1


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
    with page.expect_request("**/page/board-steps") as asked:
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


def test_stepping_through_leaves_the_game_alone(page):
    load(page, SIX)
    press(page, "1", "ArrowRight", "2")
    click(page, "Step through")
    shows(page, "#step", "Step 1 of")
    press(page, "7", "Backspace", "h", "Control+z", "ArrowRight", "ArrowRight", "ArrowLeft")
    shows(page, "#step", "Step 2 of")
    press(page, "Escape")
    shows(page, "#standing", "Across")
    assert digits_on(page) == {(1, 1): 1, (2, 1): 2}


def test_space_after_a_click_on_undo_is_the_pencil(page):
    load(page, SIX)
    press(page, "1", "2")
    click(page, "Undo")
    press(page, "Space", "5", "ArrowRight", "5")
    reads(page, 2, 1, "empty, candidates 5")
    reads(page, 1, 1, "1,")


def test_numbers_of_two_digits(page):
    square = [ks.Cage(55, "+", tuple((x, y) for x in range(10))) for y in range(10)]
    load(page, ks.KenKen(10, tuple(square)))
    press(page, *"10", "ArrowRight", *"17", "ArrowRight", "p", *"1210")
    reads(page, 2, 0, "empty, candidates 1 2 10,")
    assert digits_on(page) == {(0, 0): 10, (1, 0): 7}
    press(page, "Control+z")
    reads(page, 2, 0, "empty, candidates 1 2,")


def test_hints_write_operators_as_the_board_does(page):
    cages = [ks.Cage(2, "*", ((0, 0), (1, 0))), ks.Cage(2, "/", ((0, 1), (1, 1)))]
    row = ks.Cage(6, "+", ((0, 2), (1, 2), (2, 2)))
    load(page, ks.KenKen(3, (*cages, row, ks.Cage(2, "-", ((2, 0), (2, 1))))))
    press(page, "1", "ArrowRight", "3")
    shows(page, "#broken", "2\N{MULTIPLICATION SIGN}")
    load(page, KENKEN)
    click(page, "Step through")
    texts = []
    for number in range(1, len(ks.steps(ks.load(KENKEN))) + 1):
        shows(page, "#step", f"Step {number} of")
        texts.append(page.inner_text("#step"))
        press(page, "ArrowRight")
    assert "\N{MULTIPLICATION SIGN}" in "".join(texts)
    assert not re.search("[0-9][-*x/]", "".join(texts))


def is_within(page, selector, outer):
    (a, b), slack = (page.locator(each).first.bounding_box() for each in (selector, outer)), 1
    return all(
        b[at] - slack <= a[at] and a[at] + a[size] <= b[at] + b[size] + slack
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_a_small_phone_shows_a_hint_with_its_clues(visit):
    page = visit(**PHONE | {"viewport": {"width": 375, "height": 553}})
    click(page, "Zoom")
    page.tap("#cell-9-9")
    page.wait_for_selector('.ruler g[transform]:not([transform="translate(0 0)"])')
    assert is_within(page, ".ruler g:first-child text:last-child", ".frame")
    places = set()
    for _ in range(4):
        click(page, "Next step")
        page.wait_for_selector("#hint button")
        for index in range(page.locator(".half.doubt").count()):
            assert is_within(page, f".half.doubt >> nth={index}", ".frame")
        assert is_within(page, "#hint button", "body")
        places.add(tuple(page.locator(each).bounding_box()["y"] for each in BUTTONS))
        page.tap("#hint button")
    assert len(places) == 1
    page.uncheck("#with-marks")
    page.reload()
    page.wait_for_selector("#board.zoomed")
    assert not page.is_checked("#with-marks")
    click(page, "Solve")
    shows(page, "#standing", "Solved")
    assert is_within(page, "#standing .verdict", "aside")


def test_undo_in_play_stops_at_the_first_move(page):
    start_kakuro(page, 6)
    page.keyboard.type("..#\n\n#...#\n..#\n..#\n4 22 16 3 3 16 6 18 17 23 14 9 6 15 12")
    click(page, "Play it")
    page.click("#cell-1-1")
    press(page, "2", *["Control+z"] * 4)
    assert page.is_disabled("#undo")
    press(page, "1")
    assert kakuro_on(page) == parts_of(ks.load(SIX))
    click(page, "Edit")
    click(page, "Undo")
    reads(page, 3, 5, "block, across clue missing")
    click(page, "Play")
    assert digits_on(page) == {(1, 1): 1}


def marks_on(page):
    """Those that are not struck out."""
    marks = page.evaluate(
        "[...document.querySelectorAll('.mark:not(.struck)')]"
        ".map(m => [m.parentNode.id, m.textContent])"
    )
    return set(map(tuple, marks))


def test_playing_on_keeps_the_marks_that_a_step_shows(page):
    load(page, puzzle := ks.loads(graded()[10]["puzzle"]))
    steps = ks.steps(puzzle)
    crossing_out = next(n for n, step in enumerate(steps) if not step.placed)
    placing = next(n for n, step in enumerate(steps) if n > crossing_out and step.placed)
    for number in (crossing_out, placing):
        click(page, "Step through")
        page.wait_for_selector("#step-on:focus")
        press(page, *["ArrowRight"] * sum(1 + len(step.links) for step in steps[:number]))
        shows(page, "#step", f"Step {number + 1} of")
        shown, digits = marks_on(page), digits_on(page)
        click(page, "Play on from here")
        assert (marks_on(page), digits_on(page)) == (shown, digits)
        assert shown
        press(page, "Control+z")


def test_a_hint_that_ignores_marks_leaves_them_alone(page):
    hint = stuck_at_a_what_if(page)
    page.uncheck("#with-marks")
    press(page, "p")
    for x, y, _ in hint[-2].marks:
        page.click(f"#cell-{x}-{y}")
        press(page, "5")
    own, (x, y, digit) = marks_on(page), hint[-1].placed[0]
    click(page, "Next step")
    click(page, "Write it in")
    reads(page, x, y, f"{digit},")
    assert marks_on(page) == {mark for mark in own if mark[0] != f"cell-{x}-{y}"} != set()


def test_starting_again_says_what_it_took(page):
    load(page, SIX)
    press(page, "1", "ArrowRight", "p", "2")
    click(page, "Start again")
    shows(page, "#notice", "That took away 1 digit and the marks of 1 cell.")
    click(page, "Take it back")
    assert digits_on(page) == {(1, 1): 1}


SCREENS = [(320, 740), (375, 553), (412, 915), (740, 360)]


def phone_of(visit, size):
    return visit(**PHONE | {"viewport": dict(zip(("width", "height"), size))})


@pytest.mark.parametrize("size", SCREENS)
def test_a_second_tap_on_the_last_hint_meets_no_button(visit, size):
    page = phone_of(visit, size)
    load(page, replace(ks.load(SIX), givens=ks.solve(ks.load(SIX)).cells[1:]))
    click(page, "Next step")
    point = centre(page, "#hint button")
    page.touchscreen.tap(*point)
    shows(page, "#standing", "Solved")
    beneath = "([x, y]) => document.elementFromPoint(x, y).closest('button, label')?.textContent"
    for slip in (-15, 0, 15):
        assert page.evaluate(beneath, [point[0], point[1] + slip]) is None


@pytest.mark.parametrize("size", SCREENS)
def test_a_phone_shows_a_hints_answer_and_a_broken_rule(visit, size):
    page = phone_of(visit, size)
    click(page, "Zoom")
    for _ in range(8):
        page.locator("#from-one").scroll_into_view_if_needed()
        press(page, "h")
        for words in ("#hint p", ".open.reason"):
            page.wait_for_selector(words)
            press(page, "h")
        page.wait_for_selector("#hint .answer")
        assert is_within(page, "#hint .answer", "aside")
        for index in range(page.locator(shown := ".half.doubt, .open.step").count()):
            assert is_within(page, f"{shown} >> nth={index}", ".frame")
        press(page, "h")
    load(page, SIX)
    click(page, "Zoom")
    page.tap("#cell-1-2")
    press(page, "3", *["ArrowRight"] * 4, "3")
    page.wait_for_selector("#broken p")
    assert is_within(page, "#broken", "aside")
    assert all(is_within(page, f"#cell-{x}-2", ".frame") for x in (0, 1, 5))


def test_a_players_three_choices(page):
    load(page, KENKEN)
    page.check("#fill-singles")
    page.check("#count-digits")
    page.uncheck("#show-conflicts")
    page.reload()
    page.wait_for_selector("#board:focus")
    assert digits_on(page) == {(2, 0): 3, (0, 3): 4}
    press(page, "3")
    page.wait_for_selector('#pad [aria-label="3, written 2 of 4 times"]')
    shows(page, "#standing", "Cage 2")
    assert (page.locator(".wrong").count(), page.inner_text("#broken")) == (0, "")
    page.check("#show-conflicts")
    reads(page, 2, 0, "3, cage 3, wrong")
    for x, y, digit in ks.solve(ks.load(KENKEN)).cells:
        if (x, y) not in [(2, 0), (0, 3)]:
            page.click(f"#cell-{x}-{y}")
            press(page, str(digit))
    shows(page, "#standing", "Solved")
