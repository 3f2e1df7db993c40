"""The tests that a proof script gives: one for each step, statement and erratum."""

import re
import secrets
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import hypothesis
import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from pyverify.check.citations import Part, all_parts, all_steps, cited_results
from pyverify.check.discovery import outline
from pyverify.check.options import Options
from pyverify.check.runner import Checker
from pyverify.check.scripts import already_run, beside, loading, proofs_of, remember, script_module
from pyverify.check.verdicts import exit_code
from pyverify.errors import InputError
from pyverify.evidence import Status
from pyverify.language.proof import Erratum, Proof
from pyverify.report.text import printable
from pyverify.report.wording import Complaint, as_lines, missing_erratum, shortfall

_CHECKER = pytest.StashKey[Checker]()
_OPTIONS = pytest.StashKey[Options]()
_SEED_BITS = 32


class ProofScript(pytest.Module):
    """A file that imports pyverify. pytest collects its tests as in any module, and the plugin adds its proofs."""

    def _getobj(self) -> ModuleType:
        script = self.path.resolve()
        if self._is_test_module:
            with loading(script):
                return already_run(script) or super()._getobj()  # type: ignore[no-untyped-call]
        with _as_collection_error():
            module = script_module(script, lambda tree: rewrite_asserts(tree, script.read_bytes(), str(script)))
            proofs_of(module)  # refuses a script whose proof would go unseen
            return module

    @property
    def _is_test_module(self) -> bool:
        """Whether to leave the import to pytest, which knows about packages. Others are run as `check` runs them."""
        return any(map(self.path.match, self.config.getini("python_files"))) or outline(self.path).has_relative_imports

    def setup(self) -> None:
        if not self._is_test_module:
            self.addfinalizer((stack := ExitStack()).close)
            stack.enter_context(beside(self.path.resolve()))


@contextmanager
def _as_collection_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise pytest.Collector.CollectError(printable(str(error))) from None


def proof_items(module: pytest.Module) -> Iterator[pytest.Item]:
    """One for each part, under a name that `pytest FILE::NAME` finds, and that no other test of the file has."""
    remember(module.path.resolve(), module.obj)
    with _as_collection_error():
        proofs = proofs_of(module.obj)
    taken = {name for name in vars(module.obj) if module.funcnamefilter(name) or module.classnamefilter(name)}
    for proof in proofs:
        for part in all_parts(proof):
            name = f"erratum-{part.id}" if isinstance(part, Erratum) else part.id
            name = re.sub(":+", ":", printable(name if len(proofs) == 1 else f"{proof.id}:{name}")).strip()
            while name in taken:
                name += "_"
            taken.add(name)
            yield ProofItem.from_parent(module, name=name, proof=proof, part=part)


def _options(config: pytest.Config) -> Options:
    """The fuzzer follows hypothesis's profile and seed. As there, a run with no seed has new points each time."""
    settings, seed = hypothesis.settings(), config.getoption("hypothesis_seed", None)
    if seed is None:
        seed = 0 if settings.derandomize else secrets.randbits(_SEED_BITS)
    elif not re.fullmatch(r"-?[0-9]+", seed):  # hypothesis takes any text
        seed = zlib.crc32(seed.encode())
    return Options(jobs=1, seed=int(seed), examples=settings.max_examples)


class ProofItem(pytest.Item):
    def __init__(self, *, proof: Proof, part: Part, **options: Any) -> None:
        super().__init__(**options)
        self.proof, self.part = proof, part

    def runtest(self) -> None:
        if complaint := self._complaint(self._checker()):
            heading, rows = complaint
            pytest.fail("\n".join([printable(heading), *as_lines(rows)]), pytrace=False)

    def _checker(self) -> Checker:
        """One for the whole session, so that a result is proved once however many scripts cite it."""
        if _CHECKER not in self.config.stash:
            proofs = dict.fromkeys(item.proof for item in self.session.items if isinstance(item, ProofItem))
            self.config.stash[_OPTIONS] = options = _options(self.config)
            self.config.stash[_CHECKER] = checker = Checker(list(proofs), options)
            self.config.add_cleanup(checker.close)
        return self.config.stash[_CHECKER]

    def _examine(self, checker: Checker) -> None:
        """A point at which the fuzzer failed stays in hypothesis's database, and is tried first, until it passes."""
        settings, key = hypothesis.settings(), f"pyverify:{self.nodeid}".encode()
        database = settings.database if hypothesis.Phase.reuse in settings.phases else None
        saved = sorted(database.fetch(key)) if database else []
        checker.replay_first(self.part, saved)
        checker.examine([self.part])
        if database:
            failure = checker.random_failure(self.part)
            for mended in set(saved) - {failure}:
                database.delete(key, mended)
            if failure:
                database.save(key, failure)

    def _complaint(self, checker: Checker) -> Complaint | None:
        self._examine(checker)
        checker.raise_crash(self.part)
        if isinstance(self.part, Erratum):
            slip = checker.erratum_verdict(self.part)
            return None if slip.found else missing_erratum(self.proof, slip)
        required, steps = Status(self.proof.require), [checker.step_verdict(self.part)]
        if self.part is self.proof.statement:
            cited = (checker.step_verdict(step) for proof in cited_results(self.proof) for step in all_steps(proof))
            steps += [step for step in cited if step.verdict.evidence]
        weak = [step for step in steps if exit_code(step.verdict.status, required)]
        return shortfall(weak[0], required, self.config.stash[_OPTIONS]) if weak else None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.part.location.line - 1, self.name
