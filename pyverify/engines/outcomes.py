"""The evidence that the engines give for a witness, or for points that passed."""

from collections.abc import Mapping, Sequence

from pyverify.evidence import Evidence, Status, Witness, counted
from pyverify.language.claims import Claim
from pyverify.points.admissible import unvaried
from pyverify.points.compare import Point, status_of

NO_POINT = "no point was found that meets the hypotheses"
NO_VALUES = "a function variable has no values to try"


def failed(engine: str, witness: Witness, counts: Mapping[str, int]) -> Evidence:
    return Evidence(engine, status_of(witness), witness.cause or "the claim is false at the witness", counts, witness)


def passed(engine: str, claim: Claim, points: Sequence[Point], summary: str, counts: Mapping[str, int]) -> Evidence:
    """Points earn `tested` only if every variable took two values, or the hypotheses allow it just one."""
    if stuck := unvaried(claim, points):
        names = ", ".join(variable.name for variable in stuck)
        return Evidence(engine, Status.UNDECIDED, f"{summary} (only one value of {names})", counts)
    reach = f"at {counted(len(points), 'point')}" if claim.variables else "numerically"
    return Evidence(engine, Status.TESTED, summary, counts, reach=reach)
