"""This module tells the page what the package knows, such as its formats and encodings."""

from ..commands import command_named
from ..commands.records import Record
from ..common.options import Option
from ..core.job import Job
from ..core.puzzle.combinations import sum_range
from ..core.puzzle.model import MAX_KENKEN
from ..encoders import ENCODINGS
from ..formats import FORMATS
from ..formats.reading import Reading
from ..formats.text.source import MAX_PICTURE_BYTES
from ..inputs.loading import read_all
from .views.opening import reading_record, record_with_picture

EXAMPLES = {
    "Kakuro, medium": "https://puzz.link/p?kakuro/9/9/"
    "nP--erfEmD-7--enb-B-l.AJqKgm-5q6--gl3-gHn7-c-6-m-ir.-cn7eaBje8KGd7Bej",
    "Kakuro, small": "https://puzz.link/p?kakuro/5/5/lg6qhDme-l-6n-cl4Cg33i9f",
    "Kakuro, hard": "https://puzz.link/p?kakuro/14/14/"
    "ien-Ko5-..o7Ipa-G-l-cne-.fEpf-e-8hmdhl-3l.dcmg-7hmb--dl-FpfemH9l-hl5Bn9-edla-.d-J6lB-bEn65l"
    ".l-AmgIp.l.ajmD-e9mA-d-l36l-BmC-i--4ph-a-5in4gl.-Mp-Do..-io-Hn.e77BabchKGg4a79C",
    "KenKen": "6:b_b_a_ba_6a__a_4aa__aa_3a_a_3caa,a15a10a8s1d3a8a8d3a3a8m60d5s2s1a5",
}
FAULTY_EXAMPLES = {
    "With a typo": "https://puzz.link/p?kakuro/5/5/lg6qhEme-l-6n-cl4Cg33i9f",
    "With several solutions": "https://puzz.link/p?kakuro/3/3/l8-m-4ldfei",
}
_WELCOME = EXAMPLES["Kakuro, medium"]
"""A newcomer sees this puzzle. It comes with the settings, so it need not wait for a worker."""


def page_settings(reading: Reading | None) -> Record:
    """Returns the settings. `reading` is the puzzle that the server was started with, if any."""
    formats = [
        {"name": name, "suffix": f.suffix, "holds": [kind.__name__.lower() for kind in f.holds]}
        for name, f in FORMATS.items()
        if f.write
    ]
    return {
        "opening": record_with_picture(reading) if reading else None,
        "welcome": reading_record(read_all(_WELCOME.encode(), None, Job())[0]),
        "examples": EXAMPLES,
        "faultyExamples": FAULTY_EXAMPLES,
        "formats": formats,
        "encodings": list(ENCODINGS),
        "generator": [_field(option) for option in command_named("generate").options],
        "sums": {length: sum_range(length, 9) for length in range(1, 10)},
        "largestKenken": MAX_KENKEN,
        "largestFile": MAX_PICTURE_BYTES,
    }


def _field(option: Option) -> Record:
    """Describes one option of the generator, for which the page makes a field."""
    return {
        "key": option.name,
        "help": option.help,
        "kind": option.kind,
        "choices": list(option.choices),
        "default": option.default,
    }
