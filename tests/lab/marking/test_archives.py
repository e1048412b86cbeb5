import io
import os
import stat
import tarfile
import zipfile

import pytest

from kakuro_smt.core.errors import InputError
from kakuro_smt.lab.submissions import copying
from kakuro_smt.lab.submissions.archives import Quota, unpack
from kakuro_smt.lab.submissions.copying import copy_privately, files_in

from .support import contents, write, zipped


def tarred(files, links=()):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o555
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture
def unpacked(tmp_path):
    def run(data):
        write(tmp_path, {"work.zip": data})
        unpack(tmp_path / "work.zip", tmp_path / "in/out", Quota(1, 3))
        return contents(tmp_path / "in")

    return run


@pytest.fixture
def copied(tmp_path):
    return lambda files: copy_privately(files_in(write(tmp_path / "in", files)), tmp_path / "copy")


@pytest.mark.parametrize("pack", [zipped, tarred])
class TestAnArchive:
    def test_is_read_by_its_content(self, unpacked, pack):
        assert unpacked(pack({"a/b.py": b"1", "c\\d.py": b"2"})) == {
            "out/a/b.py": b"1",
            "out/c/d.py": b"2",
        }

    @pytest.mark.parametrize("name", ["../x", "a/../../x", "..\\x", "C:/x", "{}/in/x"])
    def test_cannot_write_outside_its_folder(self, unpacked, pack, name, tmp_path):
        with pytest.raises(InputError, match="outside its folder"):
            unpacked(pack({"fine": b"", name.format(tmp_path): b"1"}))
        assert list(contents(tmp_path)) == ["work.zip"]

    def test_is_refused_before_too_much_is_written(self, unpacked, pack, tmp_path):
        with pytest.raises(InputError, match=r"work\.zip: .* limit of 1 MB"):
            unpacked(pack({"a": bytes(2**20), "b": b"1"}))
        with pytest.raises(InputError, match="limit of 3 files"):
            unpacked(pack(dict.fromkeys("abcd", b"")))
        assert list(contents(tmp_path)) == ["work.zip"]
        assert len(unpacked(pack({"a": bytes(2**20), "b": b"", "c": b""}))) == 3

    def test_that_is_cut_short_is_named(self, unpacked, pack):
        with pytest.raises(InputError, match=r"work\.zip: it cannot be unpacked"):
            unpacked(pack({"a": os.urandom(9000)})[:5000])


def test_a_link_is_not_followed(unpacked, tmp_path):
    assert unpacked(tarred({"up/x": b"1"}, links=[("up", "..")])) == {"out/up/x": b"1"}
    assert os.access(tmp_path / "in/out/up/x", os.X_OK | os.W_OK)
    link = zipfile.ZipInfo("link")
    link.external_attr = stat.S_IFLNK << 16
    assert list(unpacked(zipped({link: ".."}))) == ["out/up/x"]


def test_a_name_from_macos_is_utf_8(unpacked):
    assert list(unpacked(zipped({"ZoXX": ""}).replace(b"XX", "ë".encode()))) == ["out/Zoë"]


def test_a_copy_begins_below_its_wrappers_and_leaves_litter_out(copied):
    inner = zipped({"hw/src/a.py": "1", "__MACOSX/hw/._a.py": ""})
    top = copied({"report.pdf": "", "hw.tar.gz": tarred({"again.zip": inner}), ".git/x": ""})
    assert contents(top) == {"src/a.py": b"1"}


def test_an_archive_replaces_no_loose_file(copied):
    top = copied({"a.py": "loose", "hw.zip": zipped({"a.py": "zipped"})})
    assert contents(top) == {"a.py": b"loose", "hw/a.py": b"zipped"}


def test_archives_share_one_limit(copied, monkeypatch):
    monkeypatch.setattr(copying, "MOST_MB", 1)
    with pytest.raises(InputError, match=r"b\.zip: .* 1 MB"):
        copied(dict.fromkeys(["a.zip", "b.zip"], zipped({"a": bytes(600_000)})))


def test_a_link_out_of_a_folder_is_not_copied(tmp_path):
    write(tmp_path, {"other.py": "", "mine/a.py": "", "mine/env/pyvenv.cfg": ""})
    for name, target in {"out.py": "../other.py", "in.py": "a.py", "loop": "loop"}.items():
        (tmp_path / "mine" / name).symlink_to(target)
    assert list(map(str, files_in(tmp_path / "mine"))) == ["a.py", "in.py"]


def test_archives_are_unpacked_three_deep_and_no_deeper(tmp_path):
    three = zipped({"b.zip": zipped({"c.zip": zipped({"a.py": ""})})})
    write(tmp_path, {"three.zip": three, "four.zip": zipped({"three.zip": three})})
    top = copy_privately(files_in(tmp_path / "three.zip"), tmp_path / "first")
    assert list(contents(top)) == ["a.py"]
    with pytest.raises(InputError, match="too deep"):
        copy_privately(files_in(tmp_path / "four.zip"), tmp_path / "second")
