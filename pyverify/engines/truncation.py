"""A second look at claims that turn a sum over labellings into one over orders and gaps.

The exact engine rearranges such sums itself, so it must not be the only judge of them. Cut at a largest label, both
sides are finite, and the labellings can be listed one by one.
"""

from pyverify.evaluate.exact.labels import Labellings
from pyverify.language import Eq, Naturals, Range, Sum, Tuples, Where, length
from pyverify.language.claims import Claim
from pyverify.language.records import family_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import fresh
from pyverify.language.terms import Binder, Op, Term, Variable
from pyverify.points.choices import is_about_wholes

LARGEST_LABEL, MOST_ITEMS = 5, 4


def truncated(claim: Claim) -> Claim | None:
    """The claim with both sides cut at `LARGEST_LABEL`, if it is of this kind."""
    if not (isinstance(claim.formula, Op) and claim.formula.name == "eq"):
        return None
    for by_labels, by_orders in (claim.sides, claim.sides[::-1]):
        if (left := _labellings(by_labels)) and (right := _orders_and_gaps(by_orders)):
            plain = (
                each
                for each in claim.given
                if is_about_wholes(each) or Sort.FUNCTION not in {x.sort for x in each.free}
            )
            return Claim(Eq(left, right), tuple(plain))
    return None


def _labellings(term: Term) -> Term | None:
    if (found := Labellings.of(term)) is None:
        return None
    z, labels = found.labels, Tuples(found.length, Range(1, LARGEST_LABEL))
    return Sum(found.summand, Where(z.in_(labels), Eq(Op("pattern", z), found.partition)))


def _orders_and_gaps(term: Term) -> Term | None:
    match term:
        case Binder("sum", _, orders, Binder("sum", b, Op("tuples", (k, entries)), body)):
            if entries is Naturals and (family := family_of(orders)) and family.are_orders:
                i = fresh(Variable("i", Sort.INTEGER), [b])
                short = Where(b.in_(Tuples(k, Range(1, LARGEST_LABEL))), Sum(b[i], (i, 1, length(b))) <= LARGEST_LABEL)
                return term.rebuild(orders, Sum(body, short))
    return None
