"""The main flows, and several tabs on one storage, in Chromium and in Firefox."""

import shutil
from importlib.util import find_spec
from random import Random

import pytest

import kakuro_smt as ks

from ..support import EXAMPLES, KENKEN, SIX, TYPO, needs, wait_for
from .firefox import launched
from .using import digits_on, press, reads

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    needs(path := shutil.which("firefox-esr"), "the program firefox-esr")
    with launched(path, tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture(params=["chromium", "firefox"])
def new_tab(request, server):
    """Opens tabs of one user, who has no boards yet."""
    in_firefox = request.param == "firefox"
    user = request.getfixturevalue("firefox" if in_firefox else "context")
    tabs = []

    def open_tab(address=server.address):
        tabs.append(tab := user.new_page())
        tab.goto(address)
        tab.wait_for_selector("#board:focus")
        return tab

    yield open_tab
    for tab in tabs:
        tab.goto(server.address + "icon.svg")
        tab.evaluate("localStorage.clear()")
        tab.close()


def text_of(tab, selector):
    return tab.evaluate(f"document.querySelector('{selector}').textContent")


def shows(tab, selector, text):
    wait_for(lambda: text in text_of(tab, selector))


def open_file(tab, path):
    tab.click("#open")
    tab.set_input_files("#file", path)
    tab.wait_for_selector("#board:focus")


def link_of(tab):
    tab.click("#export")
    tab.wait_for_selector("#export-dialog[open]")
    link = tab.evaluate("document.querySelector('#link').value")
    press(tab, "Escape")
    return link


def test_typing_a_kakuro_and_playing_it(new_tab):
    tab = new_tab()
    tab.click("#new")
    tab.click("#new-form button")
    for field in ("#width", "#height"):
        tab.click(field)
        press(tab, "Control+a", "6", "Enter")
    tab.keyboard.type("..#.......#...#..#....#..4 22 16 3 3 16 6 18 17 24 14 9 6 15 12")
    shows(tab, "#suspects", "With 23 there is one")
    tab.click("#suspects .offer button:last-child")
    shows(tab, "#verdict", "Level: easy")
    tab.click("#play-it")
    tab.click("#hint-step")
    tab.click("#hint button")
    x, y, digit = ks.hint(ks.load(SIX))[0].placed[0]
    reads(tab, x, y, f"{digit}, column")
    tab.click("#undo")
    press(tab, "Space", "Control+y")
    tab.click("#walk")
    shows(tab, "#step", "Step 1 of")
    press(tab, "ArrowRight", "5", "Escape")
    tab.reload()
    tab.wait_for_selector("#board:focus")
    assert digits_on(tab) == {(x, y): digit}
    tab.click("#solve")
    shows(tab, "#standing", "Solved")
    tab.click("#mode-formula")
    shows(tab, "#smt", "(assert")


def test_drawing_a_cage(new_tab):
    tab = new_tab()
    open_file(tab, KENKEN)
    tab.click("#mode-edit")
    tab.drag_and_drop("#cell-0-0", "#cell-2-0")
    press(tab, "6", "x")
    reads(tab, 2, 0, "empty, cage 6")


def test_each_board_keeps_its_picture(new_tab):
    needs(find_spec("rapidocr") and find_spec("cv2"), "the extra 'pictures'")
    tab = new_tab()
    open_file(tab, EXAMPLES / "photo.jpg")
    tab.wait_for_selector("#photo svg")
    open_file(tab, TYPO)
    assert tab.evaluate("document.querySelector('#picture').hidden")
    tab.reload()
    tab.click("#open")
    tab.click("#earlier li:nth-child(2) .earlier")
    tab.wait_for_selector("#photo svg")


def test_undo_ends_at_the_start_of_its_board(new_tab):
    first = new_tab()
    open_file(first, SIX)
    press(first, "1")
    link = link_of(first)
    open_file(first, KENKEN)
    second = new_tab(link)
    press(second, "ArrowRight", "2")
    press(first, *["Control+z"] * 3)
    shows(first, "#name", "KenKen")
    open_file(first, SIX)
    assert digits_on(first) == digits_on(second) == {(1, 1): 1, (2, 1): 2}


def test_editing_a_link_leaves_the_other_tab_its_board_and_its_mode(new_tab):
    first = new_tab()
    open_file(first, SIX)
    press(first, "1")
    second = new_tab(link_of(first))
    second.click("#mode-edit")
    second.reload()
    second.wait_for_selector("#board:focus")
    press(second, "ArrowUp", "5")
    shows(second, "#warnings", "You are editing a copy")
    first.reload()
    reads(first, 1, 0, "block, down clue 4")
    reads(first, 1, 1, "1,")
    press(first, "Control+z")
    reads(first, 1, 1, "empty")
    reads(second, 1, 0, "block, down clue 5")


class Game:
    """What a board's digits should be, with their history."""

    def __init__(self, path):
        self.path, self.cells = path, ks.load(path).cells
        self.past, self.digits, self.future = [], {}, []

    def write(self, cell, digit):
        digits = {at: d for at, d in {**self.digits, cell: digit}.items() if d}
        if digits != self.digits:
            self.past, self.digits, self.future = [*self.past, self.digits], digits, []

    def travel(self, source, target):
        if source:
            target.append(self.digits)
            self.digits = source.pop()


def test_random_moves_in_two_tabs_lose_no_digit(new_tab):
    random, games = Random(23), [Game(SIX), Game(KENKEN)]
    tabs, playing = [new_tab(), new_tab()], {}
    for tab in tabs:
        open_file(tab, SIX)
        playing[tab] = games[0]
    for _ in range(60):
        tab = random.choice(tabs)
        game = playing[tab]
        (move,) = random.choices(["write", "undo", "redo", "open", "reload"], [9, 4, 2, 2, 1])
        if move == "write":
            (x, y), digit = random.choice(game.cells), random.randrange(5)
            tab.click(f"#cell-{x}-{y}")
            press(tab, str(digit))
            game.write((x, y), digit)
        elif move == "undo":
            press(tab, "Control+z")
            game.travel(game.past, game.future)
        elif move == "redo":
            press(tab, "Control+y")
            game.travel(game.future, game.past)
        elif move == "open":
            playing[tab] = random.choice(games)
            open_file(tab, playing[tab].path)
        else:
            tab.reload()
            tab.wait_for_selector("#board:focus")
        wait_for(lambda: all(digits_on(each) == playing[each].digits for each in tabs), 10)
    last = new_tab()
    for game in games:
        open_file(last, game.path)
        assert digits_on(last) == game.digits != {}
