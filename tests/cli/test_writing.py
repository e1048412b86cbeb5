"""No command loses a file: not one that it reads or runs, nor one in its folder for the output."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import kakuro_smt as ks
from kakuro_smt.common.output_folder import OutputFolder

from ..support import EXAMPLES, KENKEN, SIX, TYPO, launch


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "--program", "./a"],
        ["solve", "--program", "sh a --quick"],
        ["check", "--encoding-cmd", "./a"],
        ["count", "--solver-cmd", "./a"],
        ["batch", "--program", "./a"],
    ],
)
def test_the_output_is_never_the_program(cli, words):
    (program := Path("a")).write_text("#!/bin/sh\n")
    program.chmod(0o755)
    ran = cli(*words, SIX, "-o", "a")
    assert (ran.code, "would overwrite" in ran.err, program.read_text()) == (2, True, "#!/bin/sh\n")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["bench", SIX, "--only=dfs"], "table.md"),
        (["bench", SIX, "--only=dfs"], "runs.csv"),
        (["audit", EXAMPLES / "encoding.py", "--kind=kakuro"], "fault-1.txt"),
        (["families", "--family=counting", "--sizes=10"], "counting-10-seed1-unsat.txt"),
        (
            ["generate", "--size=5", "--seed=1", "--difficulty=easy"],
            "kakuro-5x5-easy-seed1-0001.txt",
        ),
    ],
)
def test_another_file_in_the_folder_stops_the_command(cli, words, name):
    Path("out").mkdir()
    (mine := Path("out", name)).write_text("my notes")
    ran = cli(*words, "-o", "out")
    assert (ran.code, f"{mine}: this file would be lost" in ran.err) == (2, True)
    assert (list(Path("out").iterdir()), mine.read_text()) == ([mine], "my notes")


def test_two_layouts_of_one_name_lose_no_puzzle(tmp_path):
    def generate(source):
        shutil.copy(source, tmp_path / "layout.txt")
        words = "--layout=layout.txt", "--seed=1", "--count=1", "-j1", "-o", "out"
        code = launch("generate", *words, cwd=tmp_path).returncode
        return code, {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}

    (other := tmp_path / "other").write_text(ks.dumps(ks.generate(6, "easy", 4)))
    code, first = generate(SIX)
    assert (code, generate(SIX), generate(other)) == (0, (0, first), (2, first))


def test_a_report_is_replaced_until_somebody_changes_it(tmp_path):
    for content in (b"first", b"second"):
        OutputFolder(tmp_path).write_report("table.md", content)
    table = tmp_path / "table.md"
    assert table.read_bytes() == b"second"
    table.write_bytes(b"second, with my remarks")
    with pytest.raises(ks.InputError, match="would be lost"):
        OutputFolder(tmp_path).write_report("table.md", b"third")
    OutputFolder(tmp_path).write_report("table.svg", b"a plot")
    OutputFolder(tmp_path).remove_reports("table*")
    assert list(tmp_path.glob("table*")) == [table]


@pytest.mark.parametrize(
    ("source", "output", "format"),
    [
        (SIX, "p.txt", "clues"),
        (SIX, "p.JSON", "json"),
        (TYPO, "p.csv", "csv"),
        (KENKEN, "p", "cages"),
    ],
)
def test_convert_takes_the_format_from_the_name_of_the_output(cli, source, output, format):
    assert cli("convert", source, "-o", output).code == 0
    assert Path(output).read_text() == ks.dumps(ks.load(source), format)


@pytest.mark.parametrize(
    ("flags", "format"),
    [("-o p.txt", "clues"), ("-o p.json", "json"), ("--to url -o p.csv", "url")],
)
def test_generate_takes_the_format_from_the_name_of_the_output(cli, flags, format):
    assert cli("generate", "--size=4", "--seed=1", *flags.split()).code == 0
    assert Path(flags.split()[-1]).read_text() == ks.dumps(ks.generate(4, seed=1), format)


def test_convert_chooses_a_format_that_loses_nothing(cli):
    puzzle = replace(ks.load(SIX), givens=((1, 1, 1),))
    assert ks.loads(cli("convert", "-", stdin=ks.dumps(puzzle, "json")).out).givens == puzzle.givens
    assert cli("convert", SIX, "--state", "-", stdin="1 1 1").out.startswith("pzprv3")
    assert cli("convert", SIX, "-o", "p.pdf").code == 2
