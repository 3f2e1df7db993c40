"""The last resort for an equation that no engine can evaluate: the kernel proves that the sides differ at a point."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pyverify.engines.outcomes import failed
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Evidence, Status, Witness
from pyverify.language import Ne
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import substitute
from pyverify.language.terms import Number
from pyverify.points.compare import is_admissible, named
from pyverify.points.suspects import Suspects
from pyverify.search.scope import attempt
from pyverify.search.scripts import prove_claim

ENGINE = "denial"
MOST_POINTS = 3


def suits(claim: Claim) -> bool:
    return head(claim.formula) == "eq" and all(variable.sort in NUMBERS for variable in claim.variables)


def deny(claim: Claim) -> Evidence:
    for point in islice(Suspects(claim, quick=True).typical(), MOST_POINTS) if suits(claim) else ():
        values = {variable: Number(point[variable]) for variable in claim.variables}
        denied = Claim(substitute(Ne(*claim.sides), values))
        with suppress(OutOfReach):
            if is_admissible(claim, point) and attempt(prove_claim, denied) is not None:
                found = failed(ENGINE, Witness(named(point), str(denied.sides[0]), str(denied.sides[1])), {})
                return replace(found, summary="the kernel proves that the sides differ there")
    return Evidence(ENGINE, Status.UNDECIDED, "the kernel does not show that the sides differ")
