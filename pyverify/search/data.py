"""One standard form for finite sums and products over data: entries of sequences, and values of function variables.

A sum is multiplied out, down to sums of monomials such as Σ xᵢ yᵢ and Σ log xᵢ with every constant outside. A product
of positive factors becomes the exponential of such a sum. Algebra can then compare what is left.
"""

from collections import Counter, defaultdict
from functools import partial, reduce

from pyverify.conditions.domains import is_finite
from pyverify.kernel import equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Sum, exp, log
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, body_at, canonical, parts_within, substitute
from pyverify.language.terms import ONE, Binder, Lambda, Number, Op, Term, Variable
from pyverify.lemmas.data import product_by_logs
from pyverify.search.facts import instance
from pyverify.search.forms import factors, fraction, over, parted, times, total
from pyverify.search.ranges import gathered
from pyverify.search.rewriting import chain, in_parts, last, result, then
from pyverify.search.scope import Scope, attempt

HIGHEST_POWER = 4  # of a bracket that is multiplied out, which is enough for a kurtosis
MOST_MONOMIALS = 100

_INDEX = Variable("#index", Sort.INTEGER)

Monomial = frozenset[tuple[Term, int]]  # factors that hold the index, each with its power
Polynomial = dict[Monomial, Term]  # with coefficients that do not


def runs_over_data(term: Term) -> bool:
    return (
        isinstance(term, Binder)
        and term.kind in ("sum", "product")
        and head(term.domain) == "range"
        and is_finite(term.domain)
        and any(is_datum(part) and term.variable in part.free for part in term.body.walk())
    )


def is_datum(term: Term) -> bool:
    return isinstance(term, Op) and term.name in ("at", "apply") and isinstance(term.parts[0], Variable)


def has_data(*terms: Term) -> bool:
    return any(runs_over_data(part) for term in terms for part in parts_within(term))


def standard(term: Term, scope: Scope, about: Variable | None = None) -> Theorem | None:
    """Rewrite a simplified term into the standard form, innermost sums first.

    With `about`, only so far as to bring that variable out: a square without it stays one, and so keeps its sign.
    """
    if not has_data(term) or (about and about not in term.free):
        return None
    if (around := scope.around(term)) is not scope:
        return standard(term, around, about)
    key, memory = ("standard", term, scope.known, about), scope.search.memory
    if key not in memory:
        inside = in_parts(term, scope, partial(standard, about=about))
        if isinstance(new := result(term, inside), Binder) and runs_over_data(new):
            inside = then(inside, attempt(_sum_apart if new.kind == "sum" else _product_apart, new, scope, about))
        memory[key] = inside
    return memory[key]


def schwarz(first: Binder, second: Binder, scope: Scope) -> Theorem | None:
    """Cauchy and Schwarz's inequality for two summands, as Lagrange's sum of squares in its standard form."""
    if first.domain is not second.domain:
        return None
    i = scope.fresh(first.variable, first, second)
    j = scope.fresh(first.variable, first, second, i)
    minor = body_at(first, i) * body_at(second, j) - body_at(first, j) * body_at(second, i)
    bound = Sum(minor**2, i.in_(first.domain), j.in_(first.domain)) >= 0
    rewritten = standard(bound, scope)
    return rewritten and equality.transport(symmetric(rewritten), scope.decide(bound))


def _sum_apart(binder: Binder, scope: Scope, about: Variable | None) -> Theorem | None:
    index, body, inner = scope.enter(binder)
    polynomial = _Expansion(index, inner, about).of(body)
    terms = [(weight, _written(monomial, index)) for monomial, weight in polynomial.items()]
    if len(terms) == 1 and alike(terms[0][1], body):
        return None
    together = gathered("sum", index, binder.domain, terms, scope)
    apart = chain(equality.under(binder, index, inner.algebra(body, last(together).body)), symmetric(together))
    return chain(apart, _counted(sides(apart)[1], scope))


def _counted(term: Term, scope: Scope) -> Theorem | None:
    """Each sum of ones as the number of its terms."""
    if isinstance(term, Binder):
        index = scope.fresh(term.variable, term)
        return attempt(scope.check, sums.telescope(term, index, index)) if term.body is ONE else None
    return in_parts(term, scope, _counted)


def _product_apart(binder: Binder, scope: Scope, about: Variable | None) -> Theorem | None:
    index, body, inner = scope.enter(binder)
    if inner.holds(body > 0):
        low, high = sums.ends(binder)
        by_logs = instance(product_by_logs, scope, f=Lambda(index, body), low=low, high=high)
        return chain(by_logs, standard(sides(by_logs)[1], scope, about))
    positive, others = parted(*factors(body), lambda factor: inner.holds(factor > 0))
    if ONE in (positive, others):
        return None
    split = scope.check(sums.multiply(index, binder.domain, [positive, others]))
    regrouped = equality.under(binder, index, inner.algebra(body, last(symmetric(split)).body))
    return chain(regrouped, split, standard(sides(split)[1], scope, about))


def _written(monomial: Monomial, index: Variable) -> Term:
    """The factors are in an order that does not depend on the name of the index."""
    ordered = sorted(monomial, key=lambda pair: str(canonical(substitute(pair[0], {index: _INDEX}))))
    above, below = (
        [factor if abs(power) == 1 else factor ** abs(power) for factor, power in ordered if power * sign > 0]
        for sign in (1, -1)
    )
    return fraction(above, below)


class _Expansion:
    """A body as a polynomial in whatever holds the index. It is a proposal, which the kernel's algebra checks."""

    def __init__(self, index: Variable, scope: Scope, about: Variable | None) -> None:
        self.index, self.scope, self.about = index, scope, about
        self.spellings: dict[Term, Term] = {}

    def of(self, term: Term) -> Polynomial:
        if self.index not in term.free:
            return {frozenset(): term}
        match term:
            case Op("pow", _) if self.about and self.about not in term.free:
                pass
            case Op("add", (left, right)):
                first, second = self.of(left), self.of(right)
                return {key: total(each[key] for each in (first, second) if key in each) for key in first | second}
            case Op("sub", (left, right)):
                return self.of(left + -right)
            case Op("neg", (part,)):
                return {monomial: -weight for monomial, weight in self.of(part).items()}
            case Op("mul", (left, right)):
                return _product(self.of(left), self.of(right))
            case Op("div", (top, bottom)):
                below = self.of(bottom)
                ((monomial, weight),) = (below if len(below) == 1 else self.atom(bottom)).items()
                return _product(self.of(top), {frozenset((part, -n) for part, n in monomial): over(ONE, weight)})
            case Op("pow", (base, Number(power))) if power.denominator == 1 and 0 < abs(power) <= HIGHEST_POWER:
                whole = times(*[base] * abs(int(power)))
                return self.of(whole if power > 0 else ONE / whole)
            case Op("exp", (exponent,)) if frozenset() in (inside := self.of(exponent)):
                constant = inside.pop(frozenset())
                rest = total(times(weight, _written(key, self.index)) for key, weight in inside.items())
                return _product({frozenset(): exp(constant)}, self.atom(exp(rest)))
            case Op("log", (argument,)) if (opened := self.logarithm(argument)) is not None:
                return self.of(opened)
        return self.atom(term)

    def atom(self, term: Term) -> Polynomial:
        return {frozenset({(self.spellings.setdefault(canonical(term), term), 1)}): ONE}

    def logarithm(self, term: Term) -> Term | None:
        match term:
            case Op("exp", (exponent,)):
                return exponent
            case Op("pow", (base, exponent)) if self.scope.holds(base > 0):
                return exponent * log(base)
            case Op("mul" | "div" as name, (left, right)) if self.scope.holds((left > 0) & (right > 0)):
                return log(left) + log(right) if name == "mul" else log(left) - log(right)
        return None


def _product(first: Polynomial, second: Polynomial) -> Polynomial:
    weights = defaultdict[Monomial, list[Term]](list)
    for one, weight in first.items():
        for other, by in second.items():
            powers = Counter(dict(one))
            powers.update(dict(other))
            weights[frozenset(pair for pair in powers.items() if pair[1])].append(times(weight, by))
    if len(weights) > MOST_MONOMIALS:
        raise Refused("too many terms to multiply out")
    return {monomial: reduce(Term.__add__, parts) for monomial, parts in weights.items()}
