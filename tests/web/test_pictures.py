"""From a picture to the board, in a real browser."""

from importlib.util import find_spec
from random import Random

import pytest

import kakuro_smt as ks

from ..support import EXAMPLES, SIX, TYPO, needs
from .using import centre, click, digits_on, exported, load, open_file, press, reads, shows

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _the_extra():
    needs(find_spec("rapidocr") and find_spec("cv2"), "the extra 'pictures'")


def test_a_route_takes_a_photo(client):
    photo = (EXAMPLES / "photo.jpg").read_bytes()
    record = client.post("/api/check", content=photo, headers={"content-type": "image/jpeg"}).json()
    assert (record["status"], "doubts" in record) == ("unique", True)


def test_a_doubt_is_shown_with_its_crop_and_retyped(page, tmp_path):
    from benchmarks.pictures.samples import drawn

    drawn(ks.load(TYPO), "grey", Random(1), plain=True).image.save(tmp_path / "typo.png")
    load(page, tmp_path / "typo.png")
    page.reload()
    page.wait_for_selector("#photo svg")
    page.wait_for_selector(".doubt-card img")
    field = page.get_by_role("textbox", name="The across clue at (1,3)")
    field.fill("77")
    press(page, "Enter")
    shows(page, "#suspects .offer >> nth=0", "across clue 77 at (1,3) is out of reach")
    click(page, "Undo")
    click(page, "Undo")
    field.fill("23")
    press(page, "Enter")
    reads(page, 1, 3, "block, down clue 17, across clue 23, column")
    shows(page, "#verdict", "One solution")


def test_corners_are_dragged_and_the_picture_is_read_again(page):
    load(page, EXAMPLES / "photo.jpg")
    click(page, "Adjust the corners")
    x, y = centre(page, ".handle >> nth=0")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 4, y - 3)
    page.mouse.up()
    assert centre(page, ".handle >> nth=0") == pytest.approx((x - 4, y - 3), abs=1)
    with page.expect_response("**/page/read?corners=*"):
        click(page, "Read it again")
    page.wait_for_selector("#board:focus")
    assert exported(page) == ks.load(SIX)


def test_the_picture_zooms_on_a_corner_and_the_size_can_be_stated(page):
    load(page, EXAMPLES / "photo.jpg")
    click(page, "Adjust the corners")
    whole = page.locator("#corners-image").bounding_box()["width"]
    page.locator(".handle").nth(2).focus()
    click(page, "Zoom in")
    click(page, "Zoom in")
    assert page.locator("#corners-image").bounding_box()["width"] == pytest.approx(
        4 * whole, abs=70
    )
    view, (x, y) = page.locator("#corners-view").bounding_box(), centre(page, ".handle >> nth=2")
    assert 0 < x - view["x"] < view["width"]
    assert 0 < y - view["y"] < view["height"]
    page.fill("#corners-rows", "20")
    click(page, "Read it again")
    shows(page, "#corners-notices", "with that many rows and columns")
    page.fill("#corners-rows", "6")
    page.fill("#corners-columns", "6")
    with page.expect_response("**/page/read?corners=*&rows=6&columns=6"):
        press(page, "Enter")
    page.wait_for_selector("#board:focus")
    assert exported(page) == ks.load(SIX)


def test_a_missed_grid_asks_for_its_corners(page, tmp_path):
    from PIL import Image

    Image.new("RGB", (400, 300), "white").save(tmp_path / "empty.png")
    page.set_input_files("#file", tmp_path / "empty.png")
    shows(page, "#corners-cause", "No Kakuro or KenKen was found")
    assert size_sent_again(page) == (tmp_path / "empty.png").stat().st_size


def test_corners_are_set_on_the_file_itself_and_keep_the_game(page):
    photo = EXAMPLES / "photo.jpg"
    load(page, photo)
    click(page, "Play")
    press(page, "1")
    page.reload()
    click(page, "Edit")
    click(page, "Adjust the corners")
    assert size_sent_again(page) == photo.stat().st_size
    page.wait_for_selector("#board:focus")
    click(page, "Undo")
    page.wait_for_selector("#photo svg")
    assert digits_on(page)[1, 1] == 1


def size_sent_again(page):
    with page.expect_request("**/page/read?corners=*") as asked:
        click(page, "Read it again")
    return int(asked.value.all_headers()["content-length"])


def test_a_settled_doubt_leads_to_the_next_and_wipes_no_other(page, tmp_path):
    from benchmarks.pictures.samples import drawn

    image = drawn(ks.load(TYPO), "grey", Random(1), plain=True).image
    image.rotate(90, expand=True).save(tmp_path / "typo.png")
    load(page, tmp_path / "typo.png")
    page.wait_for_selector("#adjust-size")
    turn = page.evaluate("document.querySelector('#photo image').transform.baseVal[0].matrix.b")
    assert turn == pytest.approx(1, abs=0.01)
    fields = page.locator(".doubt-card input")
    fields.nth(1).fill("23")
    fields.nth(0).press("Enter")
    assert page.input_value(".doubt-card input:focus") == "23"


def test_doubts_follow_their_cells_when_a_row_is_inserted(page, tmp_path):
    from benchmarks.pictures.samples import drawn

    drawn(ks.load(TYPO), "grey", Random(1), plain=True).image.save(tmp_path / "typo.png")
    load(page, tmp_path / "typo.png")
    page.wait_for_selector(".doubt-card")
    doubts = page.locator(".doubt-card").count()
    page.click("#cell-1-2")
    click(page, "Insert a row")
    page.reload()
    shows(page, "#doubts", "(1,4)")
    assert page.locator(".doubt-card").count() == doubts
    click(page, "Play")
    page.check("#from-one")
    click(page, "Edit")
    shows(page, "#doubts", "The across clue at r5c2")
    page.get_by_role("textbox", name="The across clue at r5c2").fill("23")
    press(page, "Enter")
    click(page, "Remove this row")
    assert exported(page) == ks.load(SIX)


def test_a_retaken_photo_replaces_the_old_one_until_undo(page, tmp_path):
    from PIL import Image

    with Image.open(EXAMPLES / "photo.jpg") as photo:
        photo.crop((0, 0, photo.width - 8, photo.height)).save(tmp_path / "again.png")
        first, second = (f'#photo image[width="{photo.width - cut}"]' for cut in (0, 8))
    open_file(page, EXAMPLES / "photo.jpg")
    click(page, "Play")
    press(page, "1")
    open_file(page, tmp_path / "again.png")
    page.wait_for_selector(second)
    page.reload()
    click(page, "Undo")
    page.wait_for_selector(first)
    assert digits_on(page)[1, 1] == 1
