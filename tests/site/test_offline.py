"""One visitor over time: the first visit, a new release, and no network."""

import pytest

from ..web.using import click, press, reads, shows
from .hosting import Host

pytestmark = pytest.mark.slow

START_MS = 120_000


def is_offline_ready(page):
    page.wait_for_selector("#offline:not(:empty)", timeout=START_MS)


def kept_releases(page):
    return [name.split("/")[-2] for name in page.evaluate("caches.keys()")]


def test_a_new_release_replaces_the_old_one_whole_and_works_offline(browser, tmp_path):
    with Host(tmp_path) as host, browser.new_context() as context:
        page = context.new_page()
        host.solver_may_pass.clear()
        page.goto(host.address)
        page.wait_for_selector("#board:focus")
        press(page, "7")
        reads(page, 1, 1, "7")
        assert page.is_visible("#loading")
        click(page, "Code")
        page.click(".cm-content")
        page.keyboard.insert_text("  # mine")
        host.solver_may_pass.set()
        is_offline_ready(page)
        session = context.new_cdp_session(page)
        assert not session.send("Page.getAppManifest")["errors"]
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}

        # A release that the host has only in part is not taken.
        (first,) = kept_releases(page)
        release = host.publish("release-second")
        packages = (release / "packages.zip").rename(tmp_path / "packages.zip")
        assert page.evaluate(UPDATE) == "redundant"
        assert first in page.evaluate("fetch('.').then((reply) => reply.text())")

        packages.rename(release / "packages.zip")
        assert page.evaluate(UPDATE) == "activated"
        assert first in kept_releases(page)  # this tab may still need it
        host.go_offline()
        click(page, "Reload")
        page.wait_for_selector("script[src^=release-second]", state="attached")
        is_offline_ready(page)
        shows(page, "#editor", "# mine")
        click(page, "Solve this board")
        shows(page, "#code-result", "Solved, and verified")
        click(page, "Play")
        reads(page, 1, 1, "7")
        assert kept_releases(page) == ["release-second"]


UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(installing.state))
        await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing.state;
}"""
"""The check that a browser makes at each visit, to its end."""


def test_a_failed_download_can_be_tried_again(browser, tmp_path):
    with Host(tmp_path) as host, browser.new_context() as context:
        (wasm,) = host.site.glob("*/*.wasm")
        away = wasm.rename(tmp_path / "away")
        page = context.new_page()
        page.goto(host.address)
        shows(page, "#load-failure", "status 404")
        away.rename(wasm)
        page.click("#load-failure button")
        page.wait_for_selector("#loading")
        page.wait_for_selector("#loading", state="hidden", timeout=START_MS)
        click(page, "Edit")
        page.wait_for_selector("#verdict .good")
