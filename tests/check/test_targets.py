import sys

import pytest

from pyverify import InputError
from pyverify.check.citations import cited_results
from pyverify.check.targets import resolve, target_of

HEAD = "from pyverify.language import *\n(x,) = reals('x')\n"


def ids(*targets):
    return [proof.id for proof in resolve(list(map(str, targets)))]


def write(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(HEAD + body)
    return path


def test_ids_last_parts_and_collections():
    assert ids("lemma-3.2", "pitman-yor/lemma-3.2") == ["pitman-yor/lemma-3.2"]
    assert "pitman-yor/theorem-2.1" in ids("pitman-yor")
    assert ids("lemma-2.3", "lemma-3.2") == ["pitman-yor/lemma-3.2", "pitman-yor/lemma-2.3"]


def test_every_result_comes_after_those_it_cites():
    proofs = resolve([])
    assert all(set(cited_results(proof)) <= set(proofs[:index]) for index, proof in enumerate(proofs))


def test_unknown_and_ambiguous_names_list_the_choices(tmp_path):
    with pytest.raises(InputError, match=r"unknown target 'lemma-9'.*pitman-yor/lemma-3\.2"):
        resolve(["lemma-9"])
    script = write(tmp_path / "two.py", "Proof('a/same', Eq(x, x))\nProof('b/same', Eq(x, x))")
    with pytest.raises(InputError, match="ambiguous: choose a/same or b/same"):
        resolve([f"{script}::same"])


def test_a_script_holds_every_proof_it_makes_and_none_it_imports(tmp_path):
    write(tmp_path / "base.py", "proof = Proof('base', Eq(x, x))")
    body = "from base import proof as base\nfor n in 'ab':\n    proof = Proof(n, Eq(x, x))\nproof.conclude(by=base)"
    script = write(tmp_path / "main.py", body)
    assert ids(script) == ["a", "b"]
    base, _, second = resolve([str(tmp_path)])
    assert cited_results(second) == [base]
    assert resolve([target_of(second)]) == [second]


def test_folders_keep_their_neighbours_apart_and_are_left_untouched(tmp_path):
    for name in ("one", "two"):
        write(tmp_path / name / "model.py", f"NAME = {name!r}")
        write(tmp_path / name / "json.py", "import model\nProof(model.NAME, Eq(x, x))")
    (tmp_path / "setup.py").write_text("raise RuntimeError('not a proof script')")
    assert ids(tmp_path) == ["one", "two"]
    assert "model" not in sys.modules
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("Proof('p', Eq(x, y))", r"bad\.py:3: NameError: name 'y' is not defined$"),
        ("\nProof('p', Eq(x, 0.5))", r"bad\.py:4: the float 0\.5 is not exact"),
        ("Proof('p', Eq(x, x)", r"bad\.py:3: SyntaxError"),
        ("raise SystemExit(0)", r"bad\.py:3: the script exits"),
        ("", "holds no proof"),
        ("def main(): Proof('p', Eq(x, 1))\nif __name__ == '__main__': main()", "where it cannot be checked"),
    ],
)
def test_an_error_in_a_script_is_one_line_with_its_place(tmp_path, body, message):
    with pytest.raises(InputError, match=message) as raised:
        resolve([str(write(tmp_path / "bad.py", body))])
    assert "\n" not in str(raised.value)


def test_a_script_saved_on_windows(tmp_path):
    script = tmp_path / "my proof.py"
    script.write_text(HEAD + "Proof('α', Eq(x, x))\n", encoding="utf-8-sig", newline="\r\n")
    assert ids(script) == ["α"]


def test_two_proofs_of_one_script_cannot_share_an_id(tmp_path):
    script = write(tmp_path / "twice.py", "Proof('one', Eq(x, x))\nProof('one', Eq(x, 1))\n")
    with pytest.raises(InputError, match=r"twice.py:4: there is already a proof called one"):
        ids(script)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_folder_yields_a_script_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "B.PY").write_text(HEAD + "Proof('α', Eq(x, x))\n", encoding=encoding, newline="\r\n")
    assert ids(tmp_path) == ["α"]


def test_links_are_followed_once(tmp_path, capsys):
    script, folder = write(tmp_path / "far" / "a.py", "Proof('far', Eq(x, x))"), tmp_path / "near"
    folder.mkdir()
    for name, target in {"far": "../far", "again.py": script, "self": ".", "up": "..", "gone": "nowhere"}.items():
        (folder / name).symlink_to(target)
    assert ids(folder) == ["far"]
    assert [line.split("'")[1] for line in capsys.readouterr().err.splitlines()] == [f"{folder}/gone", f"{folder}/up"]
    (folder / "loop.py").symlink_to("loop.py")
    with pytest.raises(InputError, match=r"loop\.py is a link that leads nowhere"):
        ids(folder)


def test_a_folder_runs_what_has_the_language_at_hand_and_nothing_else(tmp_path):
    write(tmp_path / "model.py", "def prove(id): Proof(id, Eq(x, x))")
    (tmp_path / "between.py").write_text("from model import prove")
    (tmp_path / "a.py").write_text("import between\nbetween.prove('a')")
    (tmp_path / "b.py").write_text("import pyverify as pv\npv.language.Proof('b', pv.language.Eq(1, 1))")
    (tmp_path / "sampler.py").write_text("from pyverify import PitmanYor  # no Proof\n1/0")
    (tmp_path / "merkle.py").write_text("class Proof: ...\nProof('pyverify.language')\n1/0")
    assert ids(tmp_path) == ["a", "b"]


@pytest.mark.parametrize("source", [b"from pyverify import language\nProof(", b"import model\nProof('\xe9')"])
def test_a_broken_script_stops_the_check_of_its_folder(tmp_path, source):
    write(tmp_path / "model.py", "Proof('model', Eq(x, x))")
    (tmp_path / "bad.py").write_bytes(source)
    with pytest.raises(InputError, match=r"bad\.py:2: SyntaxError"):
        ids(tmp_path)


def test_a_script_in_a_package_may_import_relatively(tmp_path):
    write(tmp_path / "package" / "__init__.py", "")
    (script := tmp_path / "package" / "a.py").write_text("from . import *\nProof('a', Eq(x, x))")
    assert ids(script) == ["a"]
    assert resolve([str(script)]) == resolve([str(tmp_path)])
