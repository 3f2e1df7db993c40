"""The Pitman-Yor law as exact numbers. Each formula is a term of a proof script, evaluated as it stands there."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from pyverify import evaluate
from pyverify.errors import InputError
from pyverify.evaluate.domains import partition_with
from pyverify.evaluate.exact.rationals import as_fraction, bits
from pyverify.evaluate.walk import Bindings, Evaluator
from pyverify.language import Term, length, reals
from pyverify.language.substitution import replace
from pyverify.oracle.arguments import MOST_ITEMS, as_list, block_sizes, exact_parameter, whole_number
from pyverify.oracle.bulk import Bulk
from pyverify.oracle.posterior import MOST_MIXED, Likelihood, Posterior
from pyverify.oracle.triangles import triangle_row
from pyverify.points.choices import is_true
from pyverify.proofs.pitman_yor import lemma_2_3, model, number_of_tables, proposition_2_2, restaurant, theorem_2_1

MOST_ITEMS_FOR_BLOCKS = 5_000  # The work grows as the cube.
MOST_LABEL, MOST_PASSES = 100_000, 20_000_000  # Each item passes every stick before its own.
ORDINARY_BITS = 40  # Parameters that are longer than this lower the limits.

DOMAIN = tuple(condition for condition in proposition_2_2.proof.given if condition.free <= {model.alpha, model.d})

# The theorem sees a partition through its block sizes only, and a row of Stirling numbers is computed all at once.
_BY_SIZES = replace(replace(theorem_2_1.common_form, lemma_2_3.sizes, model.sizes), lemma_2_3.k, length(model.sizes))
(_STIRLING,) = reals("S")
_BY_STIRLING = replace(number_of_tables.tables_law, number_of_tables.stirling(model.n, model.k), _STIRLING)

_SHARED, _FEW_ITEMS = Evaluator(Bulk()), 32  # see `_evaluator`
_FIRST_DIGITS = 24  # of a logarithm: enough beyond a float's 17 that a second try is rare

Parameter = int | Fraction | Decimal | float | str


@dataclass(frozen=True, init=False)
class PitmanYor:
    """The law with concentration `alpha` and discount `d`, for 0 <= d < 1 and alpha > -d. All results are exact.

    A partition is given by one keyword: the `sizes` of its blocks, its items' `labels`, or its `blocks` of items.

    >>> PitmanYor(alpha=1, d="1/2").partition_probability(labels="aab")
    Fraction(1, 8)
    """

    alpha: Fraction
    d: Fraction

    def __init__(self, *, alpha: Parameter, d: Parameter = 0) -> None:
        object.__setattr__(self, "alpha", exact_parameter(model.alpha, alpha))
        object.__setattr__(self, "d", exact_parameter(model.d, d))
        for condition in DOMAIN:
            if not is_true(condition, self._point):
                domain = ", ".join(map(str, DOMAIN))
                raise InputError(f"{condition} fails at alpha={self.alpha}, d={self.d}; the law needs {domain}")

    def partition_probability(
        self,
        *,
        sizes: Iterable[int] | None = None,
        labels: Iterable[Hashable] | None = None,
        blocks: Iterable[Iterable[Hashable]] | None = None,
    ) -> Fraction:
        """The chance of one partition, not of all those with its sizes."""
        found = block_sizes(sizes, labels, blocks)
        self._afford(sum(found), MOST_ITEMS)
        return self._value(_BY_SIZES, {model.sizes: found, model.n: sum(found)}) if found else Fraction(1)

    def next_seat(
        self,
        *,
        sizes: Iterable[int] | None = None,
        labels: Iterable[Hashable] | None = None,
        blocks: Iterable[Iterable[Hashable]] | None = None,
    ) -> list[Fraction]:
        """The chance that the next item joins each block, in order of appearance, and last that it starts a new one."""
        if not (found := block_sizes(sizes, labels, blocks)):
            return [Fraction(1)]
        evaluator = _evaluator(sum(found))
        scope = {**evaluator.scope(self._point), model.C: partition_with(found)}
        chance = evaluator.compile(restaurant.seat(model.C, model.j))
        return [as_fraction(chance({**scope, model.j: table})) for table in range(1, len(found) + 2)]

    def label_probability(self, labels: Iterable[int]) -> Fraction:
        """The chance that the items choose exactly these sticks, which are counted from 1."""
        sticks = tuple(
            whole_number(label, "a label (sticks are counted from 1)", MOST_LABEL)
            for label in as_list("labels", labels)
        )
        if len(sticks) * max(sticks, default=0) > MOST_PASSES:
            raise InputError(f"the number of labels times the largest is over {MOST_PASSES:,}, which is the limit")
        point = {**self._point, model.z: sticks, model.n: len(sticks)}
        chance = evaluate.exact_value(proposition_2_2.reduced_law.claim.sides[1], point) if sticks else Fraction(1)
        assert isinstance(chance, Fraction)
        return chance

    def number_of_blocks(self, n: int) -> dict[int, Fraction]:
        """The chance of each number of blocks, from 1 to n, among n items."""
        self._afford(n := whole_number(n, "n", MOST_ITEMS_FOR_BLOCKS), MOST_ITEMS_FOR_BLOCKS)
        evaluator = Evaluator(Bulk())
        scope = evaluator.scope({**self._point, model.n: n})
        row = triangle_row(number_of_tables.stirling, n, evaluator, scope)
        chance = evaluator.compile(_BY_STIRLING)
        return {k: as_fraction(chance({**scope, model.k: k, _STIRLING: row[k]})) for k in range(1, n + 1)}

    def mean_number_of_blocks(self, n: int) -> Fraction:
        self._afford(n := whole_number(n, "n", MOST_ITEMS), MOST_ITEMS)
        return self._value(number_of_tables.tables_mean, {model.n: n})

    def stick_shape(self, j: int) -> tuple[Fraction, ...]:
        """The two parameters of the Beta law of the share that break j takes, for j from 1."""
        _, law = model.sticks.parts
        return tuple(self._value(parameter, {model.j: whole_number(j, "j", MOST_ITEMS)}) for parameter in law.parts)

    def posterior(
        self, items: int, *, likelihood: Likelihood | None = None, log_likelihood: Likelihood | None = None
    ) -> Posterior:
        """The chance of each partition of `items` items, given the marginal likelihood of each block, or its log.

        A block is a tuple of indices from 0. The chances are exact if every likelihood is an int or a Fraction.
        """
        given = [function for function in (likelihood, log_likelihood) if function is not None]
        if len(given) != 1 or not callable(given[0]):
            raise InputError("give one of likelihood= and log_likelihood=: a function of a block, such as (0, 2)")
        return Posterior(
            whole_number(items, "the number of items", MOST_MIXED),
            lambda sizes: self.partition_probability(sizes=sizes),
            given[0],
            is_log=likelihood is None,
        )

    def _afford(self, items: int, most: int) -> None:
        if items * (length := bits(self.alpha) + bits(self.d)) > most * ORDINARY_BITS:
            raise InputError(f"with parameters this long, the limit is {most * ORDINARY_BITS // length:,} items")

    @property
    def _point(self) -> Bindings:
        return {model.alpha: self.alpha, model.d: self.d}

    def _value(self, term: Term, point: Bindings) -> Fraction:
        evaluator = _evaluator(point.get(model.n, 0))
        try:
            return as_fraction(evaluator.value(term, evaluator.scope({**self._point, **point})))
        except evaluate.OutOfReach as limit:
            raise InputError(f"the result is too large: {limit}") from None


def _evaluator(items: int) -> Evaluator:
    """Small cases share their compiled terms. A large one has its own, so that what it remembers is freed."""
    return _SHARED if items <= _FEW_ITEMS else Evaluator(Bulk())


def log_of(chance: Fraction) -> float:
    """The natural logarithm, correctly rounded, however small the chance is."""
    if chance < 0:
        raise InputError("a negative number is no chance, and has no logarithm")
    if chance in (0, 1):
        return 0.0 if chance else -math.inf
    digits = _FIRST_DIGITS
    while len(ends := set(map(float, _log_between(chance, digits)))) > 1:
        digits *= 2
    return ends.pop()


def _log_between(chance: Fraction, digits: int) -> tuple[Decimal, Decimal]:
    """Bounds on the logarithm, in a context of their own: all threads share FLINT's precision, and mpmath's."""
    context = Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, traps=[])
    top, bottom = int(chance.numerator), int(chance.denominator)
    shift = 4 * digits + max(bottom.bit_length() - top.bit_length(), 0)  # four bits hold a digit
    log = context.ln(context.divide((top << shift) // bottom, context.power(2, shift)))
    # Each of the four steps is off by at most a unit in the last digit; this allows for a hundred.
    error = context.scaleb(context.add(context.abs(log), 1), 3 - digits)
    return context.subtract(log, error), context.add(log, error)
