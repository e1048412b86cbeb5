"""This module sends what the visitor's code prints to the page.

Each piece is sent as soon as it is printed. Code that never ends loses its whole worker, and with
it anything that was still waiting there.
"""

import io
from collections.abc import Callable

MOST_CHARACTERS = 10_000
_CUT = f"\n[Only the first {MOST_CHARACTERS:,} characters are shown.]"


class Printed(io.StringIO):
    """This stream keeps only the start of what is written, since code may print for ever."""

    def __init__(self) -> None:
        super().__init__()
        self.send: Callable[[str, bool], object] = lambda text, is_first: None
        """This gives the page a piece, and says whether that replaces all the earlier ones."""

    def write(self, text: str) -> int:
        room = MOST_CHARACTERS - self.tell()
        if text and room >= 0:
            piece = text if len(text) <= room else text[:room] + _CUT
            super().write(piece)
            self.send(piece, False)
        return len(text)

    def start_again(self) -> None:
        """Forgets what was written, here and on the page."""
        if self.tell():
            self.send("", True)
        self.seek(0)
        self.truncate()


PRINTED = Printed()
"""A worker answers one request at a time, so one stream serves them all."""
