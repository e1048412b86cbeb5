"""A plain file host on 127.0.0.1, with a copy of the built site in a subfolder."""

import shutil
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from ..support import ROOT, needs

SITE = ROOT / "site"


def built():
    needs((SITE / "index.html").exists(), "the site: npm install && npm run site")
    return SITE


def release_in(site):
    (folder,) = site.glob("release-*")
    return folder


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(".wasm"):
            self.server.solver_may_pass.wait()
        with suppress(ConnectionError):
            super().do_GET()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    def __init__(self, root):
        self.site = shutil.copytree(built(), root / "course/puzzles")
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=root))
        self.address = f"http://127.0.0.1:{self.server_port}/course/puzzles/"
        self.solver_may_pass = threading.Event()
        self.solver_may_pass.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.go_offline()

    def go_offline(self):
        self.solver_may_pass.set()
        self.shutdown()
        self.server_close()

    def publish(self, name):
        """Replaces the release by one that differs in its folder, as each build does."""
        old = release_in(self.site)
        for page in (self.site / "index.html", self.site / "service-worker.js"):
            page.write_text(page.read_text().replace(old.name, name))
        return old.rename(old.with_name(name))
