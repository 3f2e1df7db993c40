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
