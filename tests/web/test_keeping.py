"""A reload loses nothing, and what a release stored or linked opens in every later one."""

import json

import pytest

import kakuro_smt as ks

from ..support import DATA, KENKEN, SIX
from .using import blank, click, exported, load, press, reads, shows

pytestmark = pytest.mark.slow

RELEASED = json.loads((DATA / "page-version-1.json").read_text())
"""What version 1 of the page wrote. Never change it."""


def holding(server, items):
    stored = [{"name": name, "value": json.dumps(value)} for name, value in items.items()]
    return {"cookies": [], "origins": [{"origin": server.address[:-1], "localStorage": stored}]}


def test_a_reload_keeps_digits_marks_and_history(page):
    load(page, SIX)
    press(page, "1", "ArrowRight", "p", "2", "4")
    page.reload()
    reads(page, 1, 1, "1")
    reads(page, 2, 1, "empty, candidates 2 4")
    press(page, "Control+z")
    reads(page, 2, 1, "empty, candidates 2,")


def test_a_reload_keeps_a_title_that_is_being_typed(page):
    click(page, "Edit")
    page.locator("#title").press_sequentially("Sunday")
    page.reload()
    shows(page, "#name", "Sunday")


def test_another_puzzle_does_not_replace_earlier_work(page):
    load(page, SIX)
    press(page, "1")
    load(page, KENKEN)
    click(page, "Open")
    page.get_by_text("1 of 20 digits").click()
    reads(page, 1, 1, "1")


def test_a_tab_that_was_left_open_undoes_no_work(page, server):
    other = page.context.new_page()
    other.goto(server.address)
    other.wait_for_selector("#board:focus")
    press(other, "6")
    reads(page, 1, 1, "6")
    page.close(run_before_unload=True)
    other.reload()
    reads(other, 1, 1, "6")


def test_a_link_holds_even_half_a_puzzle(visit):
    page = visit()
    blank(page, "kenken", 5)
    press(page, "Shift+ArrowRight", "7")
    click(page, "Export")
    page.wait_for_selector("#link")
    link = page.input_value("#link")
    reads(visit(link), 1, 0, "empty, cage 7")
    other = visit()
    click(other, "Open")
    other.fill("#open-text", link)
    click(other, "Read this text")
    reads(other, 1, 0, "empty, cage 7")
    shows(visit(link[:-9]), "#warnings", "This link holds no puzzle")


def test_a_released_link(visit, server):
    assert exported(visit(server.address + RELEASED["link"])) == ks.load(SIX)


def test_released_storage(visit, server):
    page = visit(storage_state=holding(server, RELEASED["storage"]))
    reads(page, 1, 1, "1")
    reads(page, 2, 1, "empty, candidates 2 4")
    assert exported(page) == ks.load(SIX)
    press(page, "Control+z")
    reads(page, 2, 1, "empty, candidates 2,")
    click(page, "Open")
    page.locator("#earlier").get_by_text("KenKen").click()
    assert exported(page) == ks.load(KENKEN)


def test_what_a_later_release_stored_is_left_alone(visit, server):
    page = visit(storage_state=holding(server, {"kakuro-smt": {"version": 99}}))
    press(page, "1")
    shows(page, "#unsaved", "A later release")
    assert json.loads(page.evaluate("localStorage['kakuro-smt']")) == {"version": 99}
