import codecs
import io
import tracemalloc
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.formats import FORMATS, read_text
from kakuro_smt.formats.kakuro.cautions import cautions
from kakuro_smt.making.patterns import read_pattern

from ..support import KENKEN, ROOT, SIX, digits, kakuros, kenkens, slow

REGIONS = "3 3\n3+ . 3\n5+ 3* .\n. 2 .\n1 1 2\n3 4 4\n3 5 5\n"
SAMPLES = {
    **{name: ks.dumps(ks.load(SIX), name) for name in ("clues", "grid", "csv", "url", "pzprv3")},
    **{name: ks.dumps(ks.load(KENKEN), name) for name in ("cages", "keen")},
    "regions": REGIONS,
    "json": ks.dumps(ks.load(SIX), "json"),
}
SMALL = ks.loads("4 3\n0 0 x 0\n1 0 v 4\n2 0 v 11\n3 0 x 0\n0 1 h 3\n3 1 x 0\n0 2 h 12\n3 2 x 0")


def error_of(text, format=None):
    with pytest.raises(ks.InputError) as caught:
        ks.loads(text, format)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "\\ 4\\ 11\\ \\\n\\3 _ __ \\\n\\12 _ _ \\",
        "\\,4\\,11\\,\\\n\\3,,,\\\n\\12,,,\\",
        "|x|4\\|11\\|x|\n|\\3|-|-|x|\n|\\12|-|-|x|",
        "x 4/ 11/ x\n/3 _ _ x\n/12 _ _ x",
        "-1 4: 11: -1\n:3 0 0 -1\n:12 0 0 -1",
        "3 4\n- 4, 11, -\n,3 0 0 -\n,12 0 0 -",
        "3,4\n*,C4,C11,*\nF3,?,?,*\nF12,?,?,*",
        "https://puzz.link/p?kakuro/3/2/l.l.4b3c",
        "http://pzv.jp/p.html?kakuro/3/2/l.l.4b3c/",
        "pzprv3\nkakuro\n2\n3\n0 4 11 0\n3 . . 0,0\n12 . . 0,0\n1 . .\n. . .",
    ],
)
def test_each_family_of_spellings(text):
    assert ks.loads(text) == SMALL


def test_kenken_spellings():
    plain = ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")
    assert ks.loads("2\n[2, \u2018\u00d7\u2019, 0, 0, 0, 1]\n[2, '\u00f7', 1, 0, 1, 1]") == plain
    assert ks.loads("2 2\n2x .\n2/ -\n1 1\n2 2") == ks.loads("2:b__,m2d2") == plain
    assert [cage.op for cage in ks.loads(REGIONS).cages] == ["+", "g", "+", "*", "?"]
    assert digits(ks.solve(ks.loads("4:aa_5a3_a4_,a4a8d2m4s2m12s1"))) == "1342412324313214"


@given(kakuros(side=8) | kenkens(), st.sampled_from([n for n in FORMATS if FORMATS[n].write]))
@settings(max_examples=400)
def test_a_round_trip_is_exact_or_refused(puzzle, name):
    try:
        text = ks.dumps(puzzle, name)
    except ks.InputError:
        plain = not getattr(puzzle, "givens", ()) and "?" not in ks.dumps(puzzle, "json")
        assert not (plain and isinstance(puzzle, FORMATS[name].holds))
    else:
        assert ks.loads(text) == ks.loads(text, name) == puzzle


@pytest.mark.parametrize("name", ["clues", "url", "pzprv3"])
def test_givens_are_never_dropped(name):
    with pytest.raises(ks.InputError, match="cannot hold given digits"):
        ks.dumps(replace(SMALL, givens=((1, 1, 1),)), name)


def test_version_1_of_the_json_still_opens():
    kakuro = ks.load(ROOT / "tests/data/kakuro-v1.json")
    assert (kakuro, kakuro.title) == (replace(ks.load(SIX), givens=((1, 1, 1),)), "Café")
    assert ks.load(ROOT / "tests/data/kenken-v1.json") == ks.load(KENKEN)


SAVED = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n  \n"),
    "comments": lambda text: "# mine\n" + text + "# end\n",
    "title": lambda text: ("Énigme no. 12, Sunday\n" + text).encode("cp1252"),
    "tabs": lambda text: text.replace(" ", "\t"),
}
TYPED = {
    "commas": lambda text: text.replace(" ", ","),
    "semicolons": lambda text: text.replace(" ", "; "),
    "quotes": lambda text: "\n".join(f'"{r}"'.replace(" ", '","') for r in text.splitlines()),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "upper case": str.upper,
    "a repeated line": lambda text: text + text.splitlines()[2],
    "a column header": lambda text: text.replace("\n", "\nx y direction value\n", 1),
}


@pytest.mark.parametrize("how", SAVED)
def test_files_as_people_save_them(how):
    for text in SAMPLES.values():
        assert ks.loads(SAVED[how](text)) == ks.loads(text)


@pytest.mark.parametrize("how", TYPED)
def test_lists_as_people_type_them(how):
    for text in (SAMPLES["clues"], SAMPLES["cages"]):
        assert ks.loads(TYPED[how](text)) == ks.loads(text)


def test_a_filled_line_beside_a_clue():
    assert ks.loads(SAMPLES["clues"] + "1 0 x 0\n") == ks.load(SIX)


def relisted(change, size="4 3"):
    lines = [line.split() for line in ks.dumps(SMALL).splitlines()[1:]]
    return "\n".join(
        [size, *(" ".join(map(str, change(int(x), int(y), *r))) for x, y, *r in lines)]
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("3 3\n0 0 x 0\n1 0 v four", 3, "'four'"),
        ("3 3\n0 0 x 0\n1 0 d 4", 3, "direction"),
        ("3 3\n0 0 x 0\n1 0 v 4\n1 0 v 5", 4, "contradicts"),
        ("3 3\n1 0 v 4\n9 0 v 5", 3, "outside"),
        ("3 3\n1 0 v 4\n2 2 h 5", 3, "no open cell after it"),
        ("3 3\n1 0 v 4\n2 0 v", 3, "cut off"),
        ("6 6\nl 0 v 4\n2 0 v 22\n0 1 h 3", 2, "'l'"),
        (relisted(lambda *entry: entry, "3 4"), 5, "width and height are swapped"),
        (relisted(lambda x, y, *rest: (y, x, *rest)), 5, "rows and columns are swapped"),
        (relisted(lambda x, y, *rest: (x + 1, y + 1, *rest)), 8, "counted from 1"),
        (
            relisted(lambda x, y, d, v: (x, y, {"h": "v", "v": "h"}.get(d, d), v)),
            3,
            "across (h) and",
        ),
        ("\\ \\4 \\3\n3\\ _ _\n4\\ _ _", 1, "across and down are swapped"),
        ("\\ 4\\ 3\\\n\\3 _\n\\4 _ _", 2, "ragged"),
        ("\\ 4\\ 3\\ oops\n\\3 _ _ \\\n\\4 _ _ \\", 1, "'oops'"),
        (SAMPLES["url"][:-4], 1, "cut off"),
        ("https://puzz.link/p?nurikabe/5/5/g5k2o1k3g", 1, "another puzzle type"),
        ("1 1 1\n2 1 2\n1 2 3\n", 1, "a solution"),
        ("1 2\n2 1\n", 1, "a solution"),
        ("2\n3 + 0 0 0 1\n1 g 1 0", 3, "in no cage"),
        ("2\n3 + 0 0 0 1\n3 + 0 1 1 1", 3, "in two cages"),
        ("2\n3 + 0 0 0 1\n3 + 1 0 1 2", 3, "off the 2 x 2 board"),
        ("2\n1 - 0 0 0 1 1 0\n1 g 1 1", 2, "needs two cells"),
        ("2\n3 ^ 0 0 0 1\n3 + 1 0 1 1", 2, "unknown operator"),
        (SAMPLES["keen"][:-4], 1, "cut off"),
        (SAMPLES["json"].replace('"version": 1', '"version": 2'), 1, "version 2"),
        (b"PK\x03\x04sheet", 1, "save the sheet as CSV"),
    ],
)
def test_a_fault_has_a_line_and_a_cause(text, line, cause):
    error = error_of(text)
    assert (error.line, cause in error.cause) == (line, True), error.cause


def test_an_error_names_its_file(tmp_path):
    (path := tmp_path / "bad\x1b.txt").write_text("3 3\n1 0 v x")
    with pytest.raises(ks.InputError, match=r"bad\\x1b.txt, line 2: "):
        ks.load(path)
    assert ks.load(io.StringIO(SAMPLES["clues"])) == ks.load(SAMPLES["url"].strip())


def test_a_missing_clue_or_end_is_a_warning():
    lines = SAMPLES["clues"].splitlines()
    assert cautions(ks.load(SIX)) == []
    assert (
        "across run from (1,2) has no clue"
        in cautions(ks.loads("\n".join(lines).replace("0 2 h 18", "0 2 x 0")))[0]
    )
    assert "cut off" in cautions(ks.loads("\n".join(lines[:-4])))[-1]


HUGE = {
    "a declared board": lambda: "100000 100000\n0 0 x 0",
    "a URL's board": lambda: "https://puzz.link/p?kakuro/99999/99999/z",
    "a pzprv3 board": lambda: "pzprv3\nkakuro\n99999\n99999\n",
    "a KenKen": lambda: "17\n1 g 0 0",
    "a game ID": lambda: "99999:_999999999,a1",
    "a long number": lambda: "3 3\n1 0 v " + "9" * 10**6,
    "a long size": lambda: "9" * 10**6 + " 3\n1 0 v 4",
    "nested JSON": lambda: '{"clues": ' + "[" * 10**5,
    "a JSON number": lambda: '{"version": ' + "1" * 10**6 + "}",
    "a wide grid": lambda: "\\ " * 501 + "\n" + "_ " * 501,
    "a tall grid": lambda: "\\ _\n" * 10**5,
    "a million rows": lambda: "\\3 _ _\n" * 10**6,
    "a million clues": lambda: "6 6\n" + "1 0 v 4\n" * 10**6,
    "a million cages": lambda: "4\n" + "3 + 0 0 0 1\n" * 10**6,
    "a million comments": lambda: "# note\n" * 10**6,
    "a million puzzles": lambda: "3 3\n1 0 v 4\n" * 10**6,
    "millions of empty lines": lambda: ("#" + "\n" * 1000) * 4000,
    "too many bytes": lambda: "#" * (20 * 2**20 + 1),
}


@pytest.mark.parametrize("what", [slow(what) if "million" in what else what for what in HUGE])
def test_past_a_limit_the_refusal_names_it_and_is_cheap(what):
    text = HUGE[what]()
    tracemalloc.start()
    try:
        assert "limit" in error_of(text).cause
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", SAMPLES)
def test_reading_heeds_a_limit(name):
    with pytest.raises(ks.UndecidedError, match="time limit"):
        read_text(SAMPLES[name], name, Job(timeout=1e-9))


@st.composite
def damaged(draw, text):
    pieces = st.sampled_from([*'019 \n\t,;|\\/:-_x.#"[]{}?*+az\0é²٣', "", "-1", "99999", "null"])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start] + draw(pieces) + text[start + draw(st.sampled_from([0, 1, 1, 9, 999])) :]
        )
    return text


def read_somehow(data, name):
    """Anything but a puzzle or our input error fails the test."""
    for chosen in (None, name):
        with suppress(ks.InputError):
            puzzle = ks.loads(data, chosen)
            assert ks.loads(ks.dumps(puzzle, "json")) == puzzle
    for puzzle in (SMALL, ks.loads(REGIONS)):
        with suppress(ks.InputError):
            assert ks.verify(puzzle, data).status in ("valid", "invalid")
    with suppress(ks.InputError):
        assert read_pattern(data if isinstance(data, bytes) else data.encode()).cells


@pytest.mark.parametrize("name", SAMPLES)
@given(st.data())
def test_fuzz_near_a_good_file(name, data):
    read_somehow(data.draw(damaged(SAMPLES[name])), name)


@given(st.binary() | st.text() | st.text('01 \n,\\_x-\t;"'), st.sampled_from(list(FORMATS)))
@settings(max_examples=300)
def test_fuzz_with_anything(data, name):
    read_somehow(data, name)


def test_a_pattern():
    assert read_pattern(b"My pattern\n#..\n. . #\n").cells == ((1, 0), (2, 0), (0, 1), (1, 1))
    with pytest.raises(ks.InputError, match="line 2: ragged"):
        read_pattern(b"#..\n..\n")
