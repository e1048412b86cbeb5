"""A book as a print shop gets it."""

import io
import subprocess
from dataclasses import replace

import pytest
from pypdf import PdfReader

import kakuro_smt as ks
from kakuro_smt.drawing.lessons import LESSONS

from ..support import AMBIGUOUS, KENKEN, SIX, program

WHOLE = {"solutions": True, "title_page": True, "rules": True, "sections": True}


def book(paths, **options):
    return ks.render([ks.load(path) for path in paths], format="pdf", **options)


def read(pdf):
    return PdfReader(io.BytesIO(pdf))


def text_starts(page):
    places = []
    page.extract_text(
        visitor_text=lambda text, _, at, *font: text.strip() and places.append(at[4:])
    )
    return places


@pytest.fixture(scope="module")
def whole():
    paths = [KENKEN, SIX, AMBIGUOUS, SIX]
    return book(paths, paper="6x9in", gutter="0.5in", title="Rain", author="Zoë", **WHOLE)


def test_the_parts_of_a_book_and_its_contents(whole):
    reader = read(whole)
    texts = [page.extract_text() for page in reader.pages]
    assert [text.split("\n")[0] for text in texts] == [
        *("Rain", "Contents", "How to play Kakuro", "How to play KenKen"),
        *("Easy", "Medium", "Not graded", "Solutions"),
    ]
    assert "4 Kakuro and KenKen puzzles, easy to medium" in texts[0]
    assert ("Zoë" in texts[0], reader.metadata.author) == (True, "Zoë")
    marks = {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline}
    assert (marks["Easy: puzzles 1 to 2"], marks["Solutions"]) == (5, 8)
    assert all(f"{name} {page}" in " ".join(texts[1].split()) for name, page in marks.items())


def test_the_gutter_changes_sides(whole):
    lefts = [min(x for x, _ in text_starts(page)) for page in read(whole).pages[2:]]
    assert lefts == pytest.approx([72, 36] * 3)


def test_a_bound_book_has_whole_leaves():
    assert [len(read(book([SIX], gutter=gutter)).pages) for gutter in (None, "5mm")] == [1, 2]


def printed_sizes(pdf, operator):
    """The last operand of each `Tf`, which sets a font, or of each `w`, which sets a line."""
    operations = [each for page in read(pdf).pages for each in page.get_contents().operations]
    return [float(operands[-1]) for operands, name in operations if name == operator]


@pytest.mark.parametrize("paper", ["6x9in", "a5", "letter"])
def test_by_default_type_and_lines_meet_the_minimums_of_print_on_demand(paper, caplog):
    puzzles = [ks.generate(10, "easy", 1), ks.generate(7, "easy", 1, kind="kenken")] * 6
    puzzles[0] = replace(puzzles[0], title="A long title " * 9)
    pdf = ks.render(puzzles, format="pdf", paper=paper, **WHOLE)
    assert min(printed_sizes(pdf, b"Tf")) >= 7
    assert min(printed_sizes(pdf, b"w")) >= 0.75
    assert "type of" not in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(("count", "inches"), [(151, 0.5), (301, 0.625)])
def test_a_thick_book_gets_a_wider_inside_margin(count, inches, caplog):
    pages = read(book([KENKEN] * count, paper="a5", per_page=1)).pages
    assert 72 * inches < min(x for x, _ in text_starts(pages[0])) < 72 * inches + 3
    assert not caplog.text
    book([KENKEN] * count, paper="a5", per_page=1, gutter="0")
    assert "inside margin is too narrow" in caplog.text


@pytest.mark.parametrize(
    ("words", "warning"),
    [("--paper 4x6in --per-page 6", "page 1 has type of"), ("--title-page", "has 3 pages")],
)
def test_an_option_that_breaks_a_minimum_gets_a_warning(cli, words, warning):
    ran = cli("render", SIX, "-o", "book.pdf", *words.split())
    assert (ran.code, warning in ran.err) == (0, True)


def test_a_notice_is_on_the_back_of_the_title_page(cli, tmp_path):
    (tmp_path / "notice.txt").write_text("© 2031 Zoë\n\n<b>All</b> rights reserved", "utf-8")
    words = "-o book.pdf --notice notice.txt --title-page --sections"
    assert cli("render", SIX, *words.split()).code == 0
    texts = [page.extract_text() for page in read((tmp_path / "book.pdf").read_bytes()).pages]
    assert texts[1].split() == ["©", "2031", "Zoë", "<b>All</b>", "rights", "reserved"]
    assert ("puzzle 1 5" in " ".join(texts[2].split()), texts[4][:4]) == (True, "Easy")
    with pytest.raises(ks.InputError, match="too long for one page"):
        book([SIX], notice="line\n" * 200)


def test_every_font_is_embedded(whole):
    fonts = [f.get_object() for p in read(whole).pages for f in p["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_pdffonts_agrees(whole):
    listing = subprocess.run([program("pdffonts"), "-"], input=whole, capture_output=True)
    assert {line.split()[-5] for line in listing.stdout.splitlines()[2:]} == {b"yes"}


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("8.5 X 11 IN", (612, 792)),
        ("105mm\u00d7148mm", (298, 420)),
        ("A5", (420, 595)),
        ("9x6in", (648, 432)),
    ],
)
def test_any_trim_size_has_a_clear_margin(paper, size):
    for page in read(book([SIX], paper=paper, title="Long " * 40, **WHOLE)).pages:
        assert (round(page.trimbox.width), round(page.trimbox.height)) == size
        assert all(26 < x < size[0] - 26 and 26 < y < size[1] - 26 for x, y in text_starts(page))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_worked_example_ends_in_its_one_solution(lesson):
    checked = ks.check(lesson.example)
    placed = [entry for step in lesson.steps for entry in step.placed]
    assert (checked.status, sorted(checked.cells)) == ("unique", sorted(placed))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o out.pdf --paper 6x9", "such as 6x9in"),
        ("-o out.pdf --paper 6x9mm", "from 3 to 200 inches"),
        ("-o out.pdf --gutter 12", "like 0.5in or 12mm"),
        ("-o out.pdf --gutter 7in", "leaves no room"),
        ("-o out.pdf --paper 3x3in --rules", "no room for the page of rules"),
        ("-o out.pdf --paper 3x3in --gutter 1in --per-page 6", "no room for 6 puzzles"),
        ("-o out.svg --title-page", "only a PDF"),
    ],
)
def test_a_book_that_cannot_be_printed_is_refused(cli, tmp_path, words, cause):
    ran = cli("render", SIX, *words.split())
    assert (ran.code, cause in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_letter_that_no_font_has_is_reported(cli):
    code, _, err = cli("render", SIX, "-o", "book.pdf", "--title", "数独 or Kakuro?")
    assert code == 0
    assert "no font has '数独'" in err
    assert cli("render", SIX, "-o", "book.pdf", "--title", "Zoë or Dvořák?") == (0, "", "")
