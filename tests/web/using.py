"""Using the page as a person does, and reading it as a screen reader does."""

from pathlib import Path

import kakuro_smt as ks

PHONE = {"viewport": {"width": 320, "height": 740}, "has_touch": True, "is_mobile": True}


def shows(page, selector, text):
    from playwright.sync_api import expect

    expect(page.locator(selector)).to_contain_text(text)


def reads(page, x, y, start):
    """Waits until the label of a cell starts so."""
    page.wait_for_selector(f'#cell-{x}-{y}[aria-label^="{start}"]')


def digits_on(page):
    cells = page.evaluate(
        "[...document.querySelectorAll('.digit')].map(d => [d.parentNode.id, d.textContent])"
    )
    return {tuple(map(int, name.split("-")[1:])): int(digit) for name, digit in cells}


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*centre(page, start))
    page.mouse.down()
    page.mouse.move(*centre(page, end))
    page.mouse.up()


def load(page, source, mode="Play"):
    """`source` is a file, or a puzzle."""
    data = source.read_bytes() if isinstance(source, Path) else ks.dumps(source, "json").encode()
    click(page, mode)
    with page.expect_response("**/page/read"):
        page.set_input_files("#file", {"name": "a", "mimeType": "text/plain", "buffer": data})
    page.wait_for_selector("#board:focus")


def blank(page, kind, side):
    click(page, "New")
    page.select_option("#new-kind", kind)
    page.fill("#new-width", str(side))
    if kind == "kakuro":
        page.fill("#new-height", str(side))
    click(page, "Start a blank board")


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return Path(download.value.path()).read_bytes()


def exported(page):
    click(page, "Export")
    with page.expect_response(lambda reply: '"to":"json"' in (reply.request.post_data or "")):
        click(page, "json")
    page.wait_for_selector("#export-text:not(:placeholder-shown)")
    puzzle = ks.loads(page.input_value("#export-text"))
    press(page, "Escape")
    return puzzle
