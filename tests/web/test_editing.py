"""Edit, and the ways in and out, in a real browser."""

from dataclasses import replace

import pytest

import kakuro_smt as ks

from ..support import AMBIGUOUS, KENKEN, SIX, TYPO
from .using import PHONE, blank, centre, click, downloaded, exported, load, press, reads, shows

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "clues", ["422163316618172314961512", "4 22 16 3 3 16 6 18 17 23 14 9 6 15 12 "]
)
def test_a_kakuro_is_typed_with_the_keyboard_alone(page, clues):
    blank(page, "kakuro", 6)
    page.keyboard.type("..#.." + "....." + "#...#" + "..#.." + "..#.." + clues)
    shows(page, "#verdict", "Level: easy")
    assert exported(page) == ks.load(SIX)


def test_blocks_by_the_mouse_and_undoing_a_clue(page):
    blank(page, "kakuro", 5)
    page.click("#cell-3-1")
    reads(page, 3, 1, "block, down clue missing, across clue missing")
    page.keyboard.type("17")
    reads(page, 1, 0, "block, down clue 17")
    shows(page, "#verdict", "clues to go")
    press(page, "Control+z")
    reads(page, 1, 0, "block, down clue missing")
    press(page, "Control+z")
    reads(page, 3, 1, "empty")


def test_cages_by_dragging_and_by_keys(page):
    blank(page, "kenken", 3)
    page.mouse.move(*centre(page, "#cell-0-0"))
    page.mouse.down()
    page.mouse.move(*centre(page, "#cell-2-0"))
    page.mouse.up()
    page.keyboard.type("6x")
    press(page, "Shift+ArrowDown", "Shift+ArrowRight", "6", "+")
    press(page, "3", "Enter")
    shows(page, "#verdict", "2 cells to go")
    press(page, "Shift+ArrowDown", "1", "-")
    assert exported(page).cages == (
        ks.Cage(6, "*", ((0, 0), (1, 0), (2, 0))),
        ks.Cage(6, "+", ((0, 1), (0, 2), (1, 2))),
        ks.Cage(3, "g", ((1, 1),)),
        ks.Cage(1, "-", ((2, 1), (2, 2))),
    )


def test_a_finger_draws_a_cage_and_the_pad_types_its_clue(visit):
    page = visit(**PHONE)
    blank(page, "kenken", 4)
    shows(page, "#verdict", "16 cells to go")
    page.locator("#cell-0-2").hover()  # waits until the board has stopped moving
    screen = page.context.new_cdp_session(page)
    points = [dict(zip("xy", centre(page, f"#cell-0-{y}"))) for y in range(3)]
    for kind, point in zip(["touchStart", "touchMove", "touchMove"], points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_timeout(300)  # the finger rests, or a busy browser may see a fling
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    for key in "12+":
        page.get_by_role("button", name=key, exact=True).tap()
    reads(page, 0, 2, "empty, cage 12+")


def test_a_typo_is_one_click_from_its_repair(page):
    load(page, TYPO, "Edit")
    shows(page, "#verdict", "No solution")
    reads(page, 1, 3, "block, down clue 17, across clue 24, wrong")
    click(page, "Yes, it does")
    reads(page, 1, 3, "block, down clue 17, across clue 24, column")
    click(page, "Undo")
    click(page, "Change 24 to 23")
    shows(page, "#verdict", "One solution")


def test_several_solutions_are_marked(page):
    load(page, AMBIGUOUS, "Edit")
    shows(page, "#verdict", "Several solutions")
    marked = page.locator('[role=gridcell][aria-label*="in doubt"]')
    assert marked.count() == len(ks.check(ks.load(AMBIGUOUS)).differing)
    click(page, "Add givens that make it unique")
    shows(page, "#verdict", "One solution")


def test_an_answer_to_an_older_board_is_never_shown(page):
    held = []
    page.route("**/api/check", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/check"):
        load(page, TYPO, "Edit")
    load(page, SIX, "Edit")
    shows(page, "#verdict", "One solution")
    held[0].fulfill(json={"status": "none", "cells": [], "differing": []})
    shows(page, "#verdict", "Level: easy")


def test_bad_text_is_refused_beside_it(page):
    click(page, "Open")
    page.fill("#open-text", "6 6\n0 0 q 0")
    click(page, "Read this text")
    shows(page, "#open-notices", "Line 2")


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_pasting_and_dropping(page, event):
    page.evaluate(
        """([name, text]) => {
            const data = new DataTransfer();
            if (name === "paste") data.setData("text", text);
            else data.items.add(new File([text], "puzzle.txt"));
            const Kind = name === "paste" ? ClipboardEvent : DragEvent;
            document.dispatchEvent(new Kind(name, { clipboardData: data, dataTransfer: data }));
        }""",
        [event, KENKEN.read_text()],
    )
    shows(page, "#name", "KenKen 4")


def test_the_generator_takes_its_choices(page):
    click(page, "New")
    page.select_option("#new-kind", "kenken")
    page.fill("#new-width", "4")
    page.select_option("#new-difficulty", "easy")
    page.click("summary")
    page.fill("#new-seed", "soon")
    click(page, "Generate")
    shows(page, "#new-notices", "Seed: expected a whole number")
    page.fill("#new-seed", "5")
    page.fill("#new-operators", "+-")
    click(page, "Generate")
    shows(page, "#warnings", "seed 5")
    assert exported(page) == ks.generate(4, "easy", 5, kind="kenken", operators="+-")


def test_a_title_is_text_and_the_exports_are_whole(page):
    title = "<b>Tom & Jerry</b>"
    load(page, replace(ks.load(SIX), title=title))
    shows(page, "#name", title)
    click(page, "Export")
    page.wait_for_selector("#export-text:not(:placeholder-shown)")
    assert ks.loads(downloaded(page, "Download the text")) == ks.load(SIX)
    assert downloaded(page, "Download PDF").startswith(b"%PDF")
    assert b"&lt;b&gt;Tom &amp; Jerry" in downloaded(page, "Download SVG")
