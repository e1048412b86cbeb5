"""These tests cover who has handed in what, in the export of each platform."""

from pathlib import Path

import pytest

from kakuro_smt.core.errors import InputError
from kakuro_smt.lab.marking.exports import submission_at, submissions_in
from kakuro_smt.lab.marking.results import Mark, folder_for
from kakuro_smt.lab.marking.table import write_table

from .support import write, zipped

METADATA = """\
submission_71:
  :submitters:
  - :name: Ada Lovelace
    :sid: '0815'
  - :name: Alan Turing
    :sid: 1912
  :created_at: 2026-01-01 00:00:00.000000000 Z
  :history: !ruby/object:History {}
"""


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def read(request, tmp_path):
    """Gives each student's number and files, from an export in each of its three shapes."""

    def run(files):
        export = tmp_path / "export"
        if request.param == "folder":
            write(export, files)
        else:
            top = "hw_export/" if "folder" in request.param else ""
            export = tmp_path / "export.zip"
            export.write_bytes(zipped({top + name: text for name, text in files.items()}))
        run.found = submissions_in(export, tmp_path / "scratch", tmp_path / "out", run.told.append)
        return {
            each.name: (each.id, {str(n): file.read_text() for n, file in each.files().items()})
            for each in run.found
        }

    run.told = []
    return run


def test_canvas(read):
    assert read(
        {
            "ada_11_501_Solver-1.java": "a",
            "ada_11_502_my_2_notes.txt": "b",
            "de_la_cruz_LATE_12_503_work-2.tar.gz": "c",
            "kim_13_link.html": "d",
            "lee_14_9_a.py": "old",
            "lee_14_10_a-1.py": "new",
            "lee_15_505_part-1.py": "e",
            "lee_15_506_part-2.py": "f",
            "readme.txt": "",
        }
    ) == {
        "ada": ("11", {"Solver.java": "a", "my_2_notes.txt": "b"}),
        "de_la_cruz": ("12", {"work.tar.gz": "c"}),
        "kim": ("13", {"kim_13_link.html": "d"}),
        "lee_14": ("14", {"a.py": "new"}),
        "lee_15": ("15", {"part-1.py": "e", "part-2.py": "f"}),
    }
    assert [len(each.notes) for each in read.found] == [0, 1, 0, 1, 0]
    assert read.told == ["passing over readme.txt, which is no program"]


def test_moodle(read):
    assert read(
        {
            "Zoë O'Neil_21_assignsubmission_file_/src/a.rb": "a",
            "Zoë O'Neil_21_assignsubmission_onlinetext_/onlinetext.html": "b",
            "Bo Li_22_assignsubmission_file_my_solver.c": "c",
            "Cy_23_assignsubmission_file/a.js": "d",
        }
    ) == {
        "Zoë O'Neil": ("21", {"src/a.rb": "a", "onlinetext.html": "b"}),
        "Bo Li": ("22", {"my_solver.c": "c"}),
        "Cy": ("23", {"a.js": "d"}),
    }


@pytest.mark.parametrize("has_libyaml", [True, False])
def test_gradescope(read, monkeypatch, has_libyaml):
    if not has_libyaml:
        monkeypatch.delattr("yaml.CBaseLoader", raising=False)
    files = {"submission_71/a.py": "a", "submission_72/b/c.py": "b"}
    assert read(files | {"submission_metadata.yml": METADATA}) == {
        "Ada Lovelace and Alan Turing": ("0815 1912", {"a.py": "a"}),
        "submission_72": ("72", {"b/c.py": "b"}),
    }
    assert read.told == []


@pytest.mark.parametrize("metadata", ["- a", "a: [", "submission_71: {':submitters': [a]}"])
def test_metadata_of_another_shape_is_named(read, metadata):
    with pytest.raises(InputError, match=r"submission_metadata\.yml: it is not as Gradescope"):
        read({"submission_71/a.py": "", "submission_metadata.yml": metadata})


def test_a_folder_of_the_teachers(read):
    files = {"ada/a.py": "a", "bob.c": "b", "hw_1_2_cy.py": "c", "README.md": "", ".hidden": ""}
    assert read(files) == {
        "ada": ("", {"a.py": "a"}),
        "bob.c": ("", {"bob.c": "b"}),
        "hw_1_2_cy.py": ("", {"hw_1_2_cy.py": "c"}),
    }


def test_a_latecomer_does_not_take_the_row_and_the_report_of_a_namesake(read, tmp_path):
    (tmp_path / "out").mkdir()
    write_table([Mark("lee", 90, {}, "14"), Mark("ada", 0, {}, "11")], tmp_path / "out")
    assert list(read({"lee_LATE_15_1_a.py": "", "ada_LATE_11_2_a.py": ""})) == ["ada", "lee_15"]


@pytest.mark.parametrize(
    ("folder", "name"), [("Ada_1_assignsubmission_file_", "Ada"), ("submission_1", "submission_1")]
)
def test_a_class_of_one(read, folder, name):
    assert list(read({f"{folder}/a.py": ""})) == [name]


def test_an_export_with_no_work(read):
    with pytest.raises(InputError, match="no submission"):
        read({"readme.txt": ""})


@pytest.mark.parametrize("name", ["../ada", "..", "a\\b", ".seed", "Marks.csv", "é" * 300])
def test_any_name_gets_a_folder_of_its_own(name, tmp_path):
    (folder := folder_for(name, tmp_path)).mkdir()
    assert folder.resolve().parent == tmp_path.resolve()
    assert folder.name.lower() not in (".seed", "marks.csv")


@pytest.mark.parametrize(
    ("name", "folder"), [("Ada L.", "Ada L."), ("a/b", "a_b"), ("a" * 256, "a" * 255)]
)
def test_a_folder_has_as_much_of_the_students_name_as_it_can(name, folder, tmp_path):
    assert folder_for(name, tmp_path) == tmp_path / folder


def test_lateness_and_a_second_upload_are_noted(read):
    read({"ada_1_1_a.py": "", "ada_late_1_2_a-1.py": "", "ada_1_text.html": ""})
    assert read.found[0].notes == (
        "handed in late",
        "a.py was uploaded twice, and the later one counts",
    )


def test_a_file_name_cannot_lead_out_of_the_students_folder(read):
    assert read({"ada_1_1_..": "a", "bob_2_2_-1": "b", "bob_2_3_X": "c"}) == {
        "ada": ("1", {"file": "a"}),
        "bob": ("2", {"-1": "b", "X": "c"}),
    }


def test_an_export_is_a_platforms_if_half_of_the_work_is_named_so(read):
    files = {"ada_1_1_a.py": "", "emailed.py": "", "a.txt": "", "b.txt": "", "__MACOSX/a": ""}
    assert list(read(files)) == ["ada", "emailed.py"]


def test_only_a_folder_that_the_teacher_has_made_is_run_as_a_folder(read):
    read({"submission_1/a.py": "", "submission_2/a.py": "", "ada/a.py": "", "bob.py": ""})
    assert [each.name for each in read.found if each.is_folder] == ["ada"]


def test_names_that_differ_only_in_case_get_folders_that_differ_on_any_system(read):
    files = {"Lee_1_1_a.py": "", "lee_2_2_a.py": "", "LEE_2": "", "lee_2_": ""}
    assert {name: number for name, (number, _) in read(files).items()} == {
        "LEE_2": "",
        "lee_2_": "",
        "Lee_1": "1",
        "lee_2__": "2",
    }


def test_a_submission_without_a_number_keeps_its_name(read, tmp_path):
    (tmp_path / "out").mkdir()
    write_table([Mark("ada", 90, {}, "14"), Mark("bob", 0, {})], tmp_path / "out")
    assert list(read({"ada": "", "bob_12_1_a.py": ""})) == ["ada", "bob"]


def test_a_new_upload_to_gradescope_is_the_same_student(read, tmp_path):
    (tmp_path / "out").mkdir()
    write_table([Mark("Ada", 90, {}, "70")], tmp_path / "out")
    metadata = "submission_71: {':submitters': [{':name': Ada}]}\nsubmission_72: {}"
    found = read({"submission_71/a.py": "a", "submission_metadata.yml": metadata})
    assert found == {"Ada": ("71", {"a.py": "a"})}


@pytest.mark.parametrize(
    ("export", "name", "students"),
    [
        ("class", "ada/src/a.py", ["ada"]),
        ("class", "download/hw/ada_1_1_a.py", ["ada"]),
        ("class.zip", "class/ada/src/a.py", ["ada"]),
    ],
)
def test_a_lone_folder_is_a_student_unless_it_wraps_the_export(tmp_path, export, name, students):
    write(tmp_path, {f"class/{name}": "", "class.zip": zipped({name: ""})})
    found = submissions_in(tmp_path / export, tmp_path / "scratch", tmp_path / "out", print)
    assert [each.name for each in found] == students


def test_a_single_submission_is_named_after_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "ada", {"a.py": ""}))
    submission = submission_at(Path("."))
    assert (submission.name, list(submission.files())) == ("ada", [Path("a.py")])


def test_a_year_in_a_file_name_is_no_count_of_uploads(read):
    files = {"ada_1_1_a-12.py": "", "ada_1_2_hw-2026.py": ""}
    assert list(read(files)["ada"][1]) == ["a.py", "hw-2026.py"]
