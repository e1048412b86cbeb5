"""These tests cover marks.csv, and above all that nothing which the teacher types is lost."""

import pytest

from kakuro_smt import Mark
from kakuro_smt.core.errors import InputError
from kakuro_smt.lab.marking.table import prepare_table, write_table

from .support import marks_in, write

ADA, BOB = Mark("=ada", 47.5, {"traps": 47.5}, "007", "answer"), Mark("Zoë", None, {}, note="+why")


def edit(folder, old, new):
    text = (folder / "marks.csv").read_text(encoding="utf-8")
    assert old in text
    (folder / "marks.csv").write_text(text.replace(old, new, 1), encoding="utf-8")


def test_the_columns(tmp_path):
    assert write_table([ADA, BOB], tmp_path).edited == {}
    assert (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines() == [
        "submission,mark,traps,format,easy,medium,hard,id,sort,note",
        "'=ada,47.5,47.5,,,,,007,answer,",
        "Zoë,,,,,,,,,'+why",
    ]


def test_edits_stay_through_every_rerun_and_the_rest_is_renewed(tmp_path):
    write_table([ADA, BOB], tmp_path)
    edit(tmp_path, "note\n", "note,oral\nby hand,12\n")
    edit(tmp_path, "ada,47.5", "ada,55")
    edit(tmp_path, "'+why", "'+why,good,nameless")
    for _ in range(2):
        new = [Mark("=ada", 60, {"traps": 60}), Mark("Zoë", 9, {"easy": 9})]
        assert write_table(new, tmp_path).edited == {"=ada": "55"}
        ada, zoe, other = marks_in(tmp_path).values()
        assert (ada["mark"], ada["traps"], other["mark"]) == ("55", "60", "12")
        assert [zoe[key] for key in ("mark", "note", "oral", "column 12")] == [
            "9",
            "",
            "good",
            "nameless",
        ]
    edit(tmp_path, "ada,55", "ada,")
    write_table(new, tmp_path)
    assert marks_in(tmp_path)["'=ada"]["mark"] == "60"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_to_save_it_from_a_spreadsheet_is_no_edit(tmp_path, encoding):
    write_table([ADA, BOB], tmp_path)
    saved = "id;submission;mark;traps;note\r\n;Zoë;30;;+why\r\n7;=ada;47,50;47,50;\r\n;;;;\r\n"
    (tmp_path / "marks.csv").write_bytes(saved.encode(encoding))
    assert write_table([Mark("=ada", 60, {}), BOB], tmp_path).edited == {"Zoë": "30"}
    assert [row["mark"] for row in marks_in(tmp_path).values()] == ["60", "30"]


def test_to_mark_the_latecomers_alone_drops_no_row(tmp_path):
    write_table([ADA, BOB], tmp_path)
    edit(tmp_path, "Zoë,", "Zoë,80")
    assert write_table([Mark("cy", 5, {})], tmp_path).absent == ["=ada", "Zoë"]
    assert [row["mark"] for row in marks_in(tmp_path).values()] == ["5", "47.5", "80"]
    assert write_table([Mark("=ada", 60, {}), BOB], tmp_path) == ({"Zoë": "80"}, ["cy"])


@pytest.mark.parametrize(
    ("first", "saved_as", "then", "number"),
    [("007", "7", "007", ""), ("Zoë", "ZoÃ«", "Zoë", "12"), ("lee", "lee", "lee_12", "12")],
)
def test_an_edit_stays_with_its_student_when_the_name_changes(
    tmp_path, first, saved_as, then, number
):
    write_table([Mark(first, 10, {}, number)], tmp_path)
    edit(tmp_path, f"{first},10", f"{saved_as},55")
    marks = [Mark("other", 1, {}, "13"), Mark(then, 20, {}, number)]
    assert write_table(marks, tmp_path) == ({then: "55"}, [])


def test_a_table_that_we_cannot_read_is_not_overwritten(tmp_path):
    (tmp_path / "marks.csv").write_text("name,mark\nada,1\n")
    with pytest.raises(InputError, match=r"marks\.csv, line 1: .*'submission'"):
        prepare_table(tmp_path)


def test_a_row_by_hand_stays_when_that_students_work_arrives(tmp_path):
    (tmp_path / "marks.csv").write_text("submission,mark,note\n=ada,12,\n")
    prepare_table(tmp_path)
    assert write_table([Mark("=ada", 60, {}, note="late")], tmp_path).edited == {"=ada": "12"}
    assert marks_in(tmp_path)["'=ada"]["note"] == "late"


def test_a_mark_by_hand_stays_after_ours_has_come_to_equal_it(tmp_path):
    write_table([ADA], tmp_path)
    edit(tmp_path, "ada,47.5", "ada,60")
    for ours in (60, 20):
        assert write_table([Mark("=ada", ours, {})], tmp_path).edited == {"=ada": "60"}
    assert marks_in(tmp_path)["'=ada"]["mark"] == "60"


@pytest.mark.parametrize(("typed", "mark"), [("0", "0"), ('"12,5"', "12,5"), (" ", "60")])
def test_any_text_is_a_mark_by_hand_except_a_blank(tmp_path, typed, mark):
    write_table([ADA], tmp_path)
    edit(tmp_path, "ada,47.5", f"ada,{typed}")
    write_table([Mark("=ada", 60, {})], tmp_path)
    assert marks_in(tmp_path)["'=ada"]["mark"] == mark


def test_the_points_of_a_part_can_be_edited_or_emptied_too(tmp_path):
    write_table([Mark("ada", 9, {"traps": 5, "easy": 4})], tmp_path)
    edit(tmp_path, "ada,9,5,,4", "ada,9,,,3")
    assert write_table([Mark("ada", 60, {"traps": 50, "easy": 10})], tmp_path).edited == {}
    assert [marks_in(tmp_path)["ada"][key] for key in ("mark", "traps", "easy")] == ["60", "", "3"]


def test_an_absent_students_old_mark_does_not_become_an_edit(tmp_path):
    for marks in ([ADA], [BOB], [Mark("=ada", 60, {})]):
        assert write_table(marks, tmp_path).edited == {}


def test_the_teachers_columns_stay_even_if_empty_or_of_one_title(tmp_path):
    table = 'submission\toral\toral\tempty\n"ada"\tgood\t"two\r\nlines"\t\n\tnobody\'s\n'
    (tmp_path / "marks.csv").write_bytes(table.encode())
    assert write_table([Mark("ada", 1, {})], tmp_path).absent == []
    assert (tmp_path / "marks.csv").read_bytes().decode().partition("note,")[2] == (
        'oral,column 3,empty\nada,1,,,,,,,,,good,"two\r\nlines",\n,,,,,,,,,,nobody\'s,,\n'
    )


@pytest.mark.parametrize(
    ("rows", "students", "edited"),
    [
        ("lee,1,14\nlee,2,15", [("lee_15", "15"), ("lee_14", "14")], ["2", "1"]),
        ("ada,1,0\nbob,2,0", [("bob", "0"), ("ada", "0")], ["2", "1"]),
        ("7,1,\n007,2,", [("007", ""), ("7", "")], ["2", "1"]),
        ("ada,1,\nbob,2,", [("cy", ""), ("bob", "")], [None, "2"]),
        ("ada,1,71", [("bob", "72"), ("ada", "73")], [None, "1"]),
        ("ada,1,\nada,2,", [("ada", "")], ["1"]),
    ],
    ids=["one name", "one number", "like names", "no numbers", "a new number", "two rows"],
)
def test_each_mark_by_hand_goes_to_its_own_student(tmp_path, rows, students, edited):
    (tmp_path / "marks.csv").write_text(f"submission,mark,id\n{rows}")
    marks = [Mark(name, 50, {}, number) for name, number in students]
    summary = write_table(marks, tmp_path)
    assert [summary.edited.get(name) for name, _ in students] == edited
    assert len(summary.absent) == len(rows.splitlines()) - len(summary.edited)


@pytest.mark.parametrize("name", ["=1", "+1", "-1", "@a", " =1"])
def test_a_students_name_is_no_formula(tmp_path, name):
    write_table([Mark(name, 1, {})], tmp_path)
    assert list(marks_in(tmp_path)) == [f"'{name}"]


def test_a_table_that_is_no_csv_is_named(tmp_path):
    (tmp_path / "marks.csv").write_text('submission\n"' + "unclosed" * 20_000)
    with pytest.raises(InputError, match=r"marks\.csv: it cannot be read as a table"):
        prepare_table(tmp_path)


@pytest.mark.parametrize("results", ["no JSON", "[]", "{}", '{"tests": [1]}'])
def test_a_mark_stays_if_damaged_results_cannot_show_that_it_was_ours(tmp_path, results):
    write(tmp_path, {"marks.csv": "submission,mark\nada,12\n", "ada/results.json": results})
    prepare_table(tmp_path)
    assert write_table([Mark("ada", 60, {})], tmp_path).edited == {"ada": "12"}


def test_our_own_marks_are_renewed_although_their_results_are_gone(tmp_path):
    write_table([ADA], tmp_path)
    prepare_table(tmp_path)
    assert write_table([Mark("=ada", 60, {})], tmp_path).edited == {}


@pytest.mark.parametrize("newline", ["\n", "\r"])
def test_the_titles_show_the_delimiter_and_other_columns_may_be_deleted(tmp_path, newline):
    lines = ["submission;mark", "ada;12,5", "bob;ill, and so, for now, none", ""]
    (tmp_path / "marks.csv").write_bytes(newline.join(lines).encode())
    assert write_table([Mark("ada", 60, {}, "11")], tmp_path) == ({"ada": "12,5"}, ["bob"])


def test_a_table_may_start_as_a_list_of_the_class(tmp_path):
    (tmp_path / "marks.csv").write_text("submission\nada\nXu Li\n")
    assert write_table([Mark("ada", 60, {})], tmp_path) == ({}, ["Xu Li"])
