import io
import unicodedata
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import kakuro_smt as ks

from ..support import AMBIGUOUS, KENKEN, SIX, SIX_DIGITS, TYPO


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def test_an_svg_shows_the_clues_and_on_request_the_digits():
    puzzle = ks.load(SIX)
    clues = [str(clue.value) for clue in puzzle.clues]
    assert texts(ks.render(puzzle)) == clues
    assert texts(ks.render(puzzle, solutions=True)) == [*clues, *SIX_DIGITS]
    assert texts(ks.render(ks.load(KENKEN)))[:3] == ["2\u00d7", "3", "2\u00f7"]


def test_a_title_stays_text():
    title = '</text><script>Café & "thé"'
    assert texts(ks.render(replace(ks.load(SIX), title=title + "\x1b")))[-1] == title + "\\x1b"


def test_jupyter_gets_pictures():
    puzzle = ks.load(SIX)
    result = ks.solve(puzzle)
    assert puzzle._repr_svg_() == ks.render(puzzle)
    assert result._repr_svg_() == result.solution._repr_svg_() == ks.render(puzzle, solutions=True)


def test_check_and_explain_mark_a_picture(cli, tmp_path):
    assert cli("check", AMBIGUOUS, "-o", "two.svg").out.startswith("multiple\n")
    assert sum("/" in text for text in texts((tmp_path / "two.svg").read_text())) == 4
    assert cli("explain", TYPO, "-o", "typo.svg").code == 1
    white = ElementTree.parse(tmp_path / "typo.svg").iterfind(".//{*}text[@fill='#ffffff']")
    assert [node.text for node in white] == ["24"]  # the likeliest; the other is outlined
    assert len(ElementTree.parse(tmp_path / "typo.svg").findall(".//{*}rect[@rx]")) == 3
    assert cli("explain", TYPO, "-o", "typo.pdf").code == 1
    assert len(pages((tmp_path / "typo.pdf").read_bytes())) == 1


@pytest.mark.parametrize(("per_page", "count"), [(1, 7), (2, 4), (4, 2), (6, 2)])
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("Letter", 612)])
def test_a_book(paper, width, per_page, count):
    puzzles = [ks.load(SIX)] * 6 + [ks.load(KENKEN)]
    book = pages(ks.render(puzzles, format="pdf", paper=paper, per_page=per_page, solutions=True))
    headings = [page.extract_text().split()[0] for page in book]
    assert headings == ["Kakuro"] * count + ["Solutions"] * 2
    assert round(book[0].mediabox.width) == width
    assert "Medium" in book[count - 1].extract_text()


def test_a_book_repeats_and_prints_accents():
    def book():
        return ks.render(ks.load(SIX), format="pdf", title="Énigmes <b> für Łukasz")

    assert book() == book()
    assert "Énigmes <b> für Łukasz" in pages(book())[0].extract_text()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_names_print_in_the_font_that_comes_with_the_extra(form):
    names = "Dvořák Erdős Łódź Ștefan Nguyễn Эйлер"
    pdf = ks.render(ks.load(SIX), format="pdf", title=unicodedata.normalize(form, names + " 数"))
    assert f"{names} ?" in pages(pdf)[0].extract_text()


def test_every_sign_of_a_kenken_prints():
    text = pages(ks.render(ks.load(KENKEN), format="pdf", rules=True))[0].extract_text()
    assert all(clue in text for clue in ("3+", "2\N{EN DASH}", "3\u00f7", "6\u00d7"))


def test_two_commands_make_a_book(cli, tmp_path):
    for level in ("hard", "easy"):
        cli("generate", "--size=7", "--seed=1", "--count=2", "--difficulty", level, "-o", "made")
    assert cli("render", "made", "-o", "book.pdf", "--solutions", "--by-level") == (0, "", "")
    first, _ = pages((tmp_path / "book.pdf").read_bytes())
    assert [w for w in first.extract_text().split() if w.isalpha()][1:] == ["Easy"] * 2 + [
        "Hard"
    ] * 2


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ([SIX, KENKEN, "-o", "out.svg"], 2, "an SVG holds one puzzle"),
        ([SIX, "-o", "out.png"], 2, "must end in .svg or .pdf"),
        ([SIX, TYPO, "--solutions", "-o", "out.pdf"], 1, "typo.txt has no solution"),
    ],
)
def test_a_refusal_writes_nothing(cli, tmp_path, words, code, cause):
    ran = cli("render", *words)
    assert (ran.code, cause in ran.err, list(tmp_path.iterdir())) == (code, True, [])
