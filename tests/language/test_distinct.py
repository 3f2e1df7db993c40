"""Two different terms never print alike. docs/language.md says which terms count as the same."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyverify.errors import InputError
from pyverify.language import *
from pyverify.language import library
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.sorts import JUDGEMENTS, SIGNATURES
from pyverify.language.substitution import canonical
from pyverify.language.terms import Binder, Number, Op

j, k = integers("j k")
d, y = reals("d y")
w, C = sequence("w"), sequence("C")
LOOKALIKES = [*reals("w_j w_1 w1 pi oo jd H_j e"), *map(sequence, ("H", "n", "w_")), *functions("B psi sin")]
PLAIN = [j, k, d, y, w, C, Number(1), Number(2), Number(-1), Number(Fraction(1, 2)), pi, oo, Naturals]

# Each way to make a term, with its number of parts.
BUILDERS = [(partial(Op, name), len(takes)) for name, (takes, _) in SIGNATURES.items() if name not in JUDGEMENTS]
BUILDERS += [(item, len(item.explicit)) for item in vars(library).values() if isinstance(item, Definition)]
BUILDERS += [(partial(Op, "apply"), 2), (partial(Op, "apply"), 3)]
BINDERS = [
    lambda body, end: Sum(body, (j, 1, end)),
    lambda body, end: Product(body, (j, end, k)),
    lambda body, end: Integral(body, (y, 0, end)),
    lambda body, end: ForAll(body, (j, 1, end)),
    lambda body, end: Limit(body, j, end),
    lambda body, end: Tuple(body, j, end),
    lambda body, end: Expect(body, y, Beta(end, d)),
]
BUILDERS += [(binder, 2) for binder in BINDERS]
ARITHMETIC = [
    (partial(Op, name), len(SIGNATURES[name][0]))
    for name in ["add", "sub", "mul", "div", "pow", "neg", "factorial", "abs"]
]


def built(builders, parts):
    found = set(parts)
    for build, count in builders:
        for arguments in product(parts, repeat=count):
            with suppress(InputError):
                found.add(build(*arguments))
    return found


def factors(term):
    """A product as its number of minus signs, and its factors and divisors in order."""
    match term:
        case Number(value) if value.denominator > 1:
            return factors(Number(value.numerator) / value.denominator)
        case Number(value) if value < 0:
            return 1, (-value,), ()
        case Op("neg", (operand,)):
            signs, above, below = factors(operand)
            return signs + 1, above, below
        case Op("mul", parts):
            return tuple(left + right for left, right in zip(*map(factors, parts), strict=True))
        case Op("div", (top, bottom)):
            signs, above, below = factors(top)
            return signs, above, (*below, factors(bottom))
        case Op("gt" | "ge" as name, (high, low)):
            return factors(Op(name.replace("g", "l"), low, high))
        case Number(value):
            return 0, (value,), ()
    head = (term.kind, term.variable) if isinstance(term, Binder) else getattr(term, "definition", None) or term.name
    return 0, ((head, *map(factors, term.parts)),), ()


def assert_distinct(terms):
    for show in (plain, pretty, lambda term: latex(term).replace(r"\,", "").replace(" ", "")):
        seen = {}
        for term in terms:
            other = seen.setdefault(show(term), term)
            assert other is term or factors(canonical(other)) == factors(canonical(term)), (show(term), other, term)


@pytest.mark.thorough
def test_names_do_not_pass_for_constants_entries_or_calls():
    few = [j, d, w, C, Number(1)]
    binary = [builder for builder in BUILDERS if builder[1] < 3]
    assert_distinct(built(binary, [*few, *LOOKALIKES]) | built(BUILDERS, [*few, k, *functions("B")]))


def test_entries_say_whose_they_are():
    sequences = [term for term in built(BUILDERS, [j, w, C]) if "sequence" in term.sort.value]
    assert_distinct({entries[index] for entries in (*sequences, sequence("n")) for index in (j, k)})


def check_nested(inner, outer, leaves):
    assert_distinct(built(outer, list(built(inner, leaves) | built(outer, leaves))))


_SMALL = st.sampled_from(ARITHMETIC) | st.sampled_from([builder for builder in BUILDERS if builder[1] in (1, 2)])
_DRAWS = (
    st.lists(_SMALL | st.sampled_from([(binder, 2) for binder in BINDERS]), min_size=1, max_size=2),
    st.lists(_SMALL | st.sampled_from([(binder, 2) for binder in BINDERS]), min_size=2, max_size=2),
    st.lists(st.sampled_from(PLAIN), min_size=2, max_size=2),
)
test_nested_terms = settings(max_examples=25, derandomize=True, deadline=None, database=None)(
    given(*_DRAWS)(check_nested)
)


@pytest.mark.thorough
def test_every_nesting_of_arithmetic_and_binders():
    builders = [*ARITHMETIC, *((binder, 2) for binder in BINDERS)]
    check_nested(builders, builders, [j, Number(2)])
