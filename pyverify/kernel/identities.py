"""A rule for identities between functions."""

from pyverify.kernel.derivatives import derivative
from pyverify.kernel.forge import combine
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq
from pyverify.language.terms import Binder, Op


def differentiated(identity: Theorem) -> Theorem:
    """Functions that agree throughout an open interval have one derivative there: see `derivatives`."""
    match identity.formula:
        case Binder("forall", x, Op("interval") as interval, Op("eq", sides)):
            slopes = [derivative(side, x) for side in sides]
            given = [Binder("forall", x, interval, Defined(slope)) for slope in slopes]
            return combine(Binder("forall", x, interval, Eq(*slopes)), identity, given=given)
    raise Refused("not an identity over an interval")
