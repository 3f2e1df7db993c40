"""The tests that a proof script gives: one for each step, statement and erratum."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from pyverify.check.citations import Part, all_parts
from pyverify.check.options import Options
from pyverify.check.runner import Checker
from pyverify.check.scripts import proofs_in
from pyverify.check.verdicts import exit_code
from pyverify.errors import InputError
from pyverify.evidence import Status
from pyverify.language.proof import Erratum, Proof
from pyverify.report.text import printable
from pyverify.report.wording import Complaint, as_lines, missing_erratum, shortfall

_CHECKER = pytest.StashKey[Checker]()


class ProofScript(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            proofs = proofs_in(self.path)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        for proof in proofs:
            for part in all_parts(proof):
                name = f"erratum-{part.id}" if isinstance(part, Erratum) else part.id
                name = name if len(proofs) == 1 else f"{proof.id}:{name}"
                yield ProofItem.from_parent(self, name=printable(name), proof=proof, part=part)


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
            self.config.stash[_CHECKER] = checker = Checker(list(proofs), Options(jobs=1))
            self.config.add_cleanup(checker.close)
        return self.config.stash[_CHECKER]

    def _complaint(self, checker: Checker) -> Complaint | None:
        checker.examine([self.part])
        checker.raise_crash(self.part)
        if isinstance(self.part, Erratum):
            slip = checker.erratum_verdict(self.part)
            return None if slip.found else missing_erratum(self.proof, slip)
        required, steps = Status(self.proof.require), [checker.step_verdict(self.part)]
        if self.part is self.proof.statement:
            run = checker.run()
            cited = next(result.cited for result in run.results if result.proof is self.proof)
            steps += [step for result in cited for step in result.steps]
        weak = [step for step in steps if exit_code(step.verdict.status, required)]
        return shortfall(weak[0], required) if weak else None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.part.location.line - 1, self.name
