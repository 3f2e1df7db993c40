from hashlib import sha256

import pytest

from pyverify.errors import InputError
from pyverify.report.site.folder import RECORD, write


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


def test_a_report_replaces_its_own_files_and_no_others(tmp_path):
    write(tmp_path, {"kept": b"1", "stale": b"1", "edited": b"1"})
    (tmp_path / "edited").write_bytes(b"mine")
    (tmp_path / "notes").write_bytes(b"mine")
    write(tmp_path, {"kept": b"2"})
    assert contents(tmp_path) == {"kept": b"2", "edited": b"mine", "notes": b"mine"}


@pytest.mark.parametrize("name", ["page", "new", RECORD])
def test_nothing_is_written_over_a_users_file(tmp_path, name):
    write(tmp_path, {"page": b"1", "other": b"1"})
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="not written by a report"):
        write(tmp_path, {"other": b"2", "page": b"2", "new": b"2"})
    assert contents(tmp_path) == before


def test_neither_a_link_nor_the_record_leads_out_of_the_folder(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "outside"
    write(folder, {})
    (folder / "page").symlink_to(outside)
    with pytest.raises(InputError):
        write(folder, {"page": b"1"})
    outside.write_bytes(b"mine")
    with (folder / RECORD).open("a") as record:
        record.writelines(f"{sha256(b'mine').hexdigest()}  {name}\n" for name in ("../outside", "page"))
    write(folder, {})
    assert (folder / "page").read_bytes() == b"mine"
