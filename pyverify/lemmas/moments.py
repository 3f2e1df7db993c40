"""One term of a sum or a product set apart, and the moments of the Dirichlet law."""

from pyverify.language import *
from pyverify.language.expectations import formula, over_simplex
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.laws import simplex_integral
from pyverify.theories.stating import f, high, j, k, low, m, n, p, q, t, v, x
from pyverify.theories.sums import defined_on

_terms, _among = (j, low, high), [low <= t, t <= high, defined_on(low, high)]

one_term = Lemma(
    "one-term",
    "a sum is one term and the others",
    Eq(Sum(f(j), _terms), Sum(If(Ne(j, t), f(j), 0), _terms) + f(t)),
    _among,
)
one_factor = Lemma(
    "one-factor",
    "a product is one factor and the others",
    Eq(Product(f(j), _terms), Product(If(Ne(j, t), f(j), 1), _terms) * f(t)),
    _among,
)


# Counts.

_trials = [n >= 0, m >= 0]
binomial_moments = Lemma(
    "binomial-moments",
    "the factorial moments of a binomial law",
    Eq(Expect(ff(k, m), k, Binomial(n, p)), ff(n, m) * p**m),
    [*_trials, p >= 0, p <= 1],
)
binomial_powers = Lemma(
    "binomial-powers",
    "the generating function of a binomial law",
    Eq(Expect(x**k, k, Binomial(n, p)), (1 - p + p * x) ** n),
    [n >= 0, p >= 0, p <= 1],
)
beta_binomial_moments = Lemma(
    "beta-binomial-moments",
    "the factorial moments of a beta-binomial law",
    Eq(Expect(ff(k, m), k, BetaBinomial(n, p, q)), ff(n, m) * rf(p, m) / rf(p + q, m)),
    [*_trials, p > 0, q > 0],
)

exp_of_sum = Lemma(
    "exp-of-sum",
    "the exponential of a sum is a product",
    Eq(exp(Sum(f(j), _terms)), Product(exp(f(j)), _terms)),
    [defined_on(low, high)],
)
_claim = exp_of_sum.claim.formula
_longer = exp_of_sum.induction("longer", _claim, given=[low <= high + 1], over=[high], decreasing=high + 1 - low)
_none = exp_of_sum.step("none", _claim, given=[high < low])
_line = exp_of_sum.chain(_claim.parts[0], given=[low <= high])
_line.step("last", exp(Sum(f(j), (j, low, high - 1))) * exp(f(high)))
_line.step("hypothesis", Product(exp(f(j)), (j, low, high - 1)) * exp(f(high)), by=_longer.hypothesis)
_line.step("joined", _claim.parts[1])
_longer.conclude(by=[_none, _line])
exp_of_sum.conclude(by=[_none, _longer])

_w, _cells = sequence("w", real=True), (j, 1, length(v))
_shapes = [length(v) >= 1, ForAll(v[j] > 0, _cells)]

other_shapes = Lemma(
    "other-shapes",
    "a sum of several positive terms exceeds each",
    Sum(v[j], _cells) - v[t] > 0,
    [*_shapes, length(v) >= 2, 1 <= t, t <= length(v)],
)
_around = other_shapes.step(
    "around", Eq(Sum(v[j], _cells), Sum(v[j], (j, 1, t - 1)) + v[t] + Sum(v[j], (j, t + 1, length(v))))
)
other_shapes.conclude(by=[plainly, _around])

_powers, _law = [*_shapes, ForAll(v[j] + f(j) > 0, _cells)], Dirichlet(v)
_raised = Tuple(v[j] + f(j), j, length(v))
_scale = gamma(Sum(v[j], _cells)) / Product(gamma(v[j]), _cells)
_integral = Product(gamma(v[j] + f(j)), _cells) / gamma(Sum(v[j] + f(j), _cells))

dirichlet_moments = Lemma(
    "dirichlet-moments",
    "the mixed moments of a Dirichlet law, from its density",
    Eq(Expect(Product(_w[j] ** f(j), _cells), _w, _law), _scale * _integral),
    _powers,
)
_powers_of_shares = Product(_w[j] ** (_raised[j] - 1), _cells)
_kernel = over_simplex(_powers_of_shares, _w, length(v))
_known = dirichlet_moments.step("integral", Eq(_kernel, _integral), by=simplex_integral.at(v=_raised))
dirichlet_moments.rely_on(_known)
_scaled = _kernel.rebuild(_kernel.domain, _scale * _kernel.body)
_constant = dirichlet_moments.step("constant", Eq(_scaled, _scale * _kernel))
dirichlet_moments.rely_on(_constant)
_mean = dirichlet_moments.claim.sides[0]
_weighted = _mean.parts[1] * formula(_law, _w)
_positive = Tuples(length(v), Interval(0, oo))
_pointwise = dirichlet_moments.step("pointwise", Eq(_weighted, _scale * _powers_of_shares), given=[_w.in_(_positive)])
_written = over_simplex(_weighted, _w, length(v))
# The search is slow to match under the integral, so the shares that stand there are put in first.
_is_inside, _there, _ = _written.body.parts
_shares = over_simplex(f(_w), _w, length(v)).body.parts[1].parts[1]
_on_it = [_written.variable.in_(_written.domain), _is_inside]
_are_positive = dirichlet_moments.step("shares", _shares.in_(_positive), given=_on_it)
_same = Eq(_there, _scale * _kernel.body.parts[1])
_at_shares = dirichlet_moments.step("there", _same, given=_on_it, by=[plainly, _are_positive, _pointwise.at(w=_shares)])
_everywhere = Eq(_written.body, _scale * _kernel.body)
_bodies = dirichlet_moments.step("bodies", _everywhere, given=_on_it[:1], by=[plainly, _at_shares])
_inside = dirichlet_moments.step("inside", Eq(_written, _scaled), by=_bodies)
dirichlet_moments.rely_on(_inside)
_density = dirichlet_moments.step("density", Eq(_mean, _written), by=definition)
dirichlet_moments.conclude(by=[plainly, _density, _inside, _constant, _known])

dirichlet_logarithm = Lemma(
    "dirichlet-logarithm",
    "the mean logarithm of one share of a Dirichlet law",
    Eq(Expect(log(_w[t]), _w, _law), digamma(v[t]) - digamma(Sum(v[j], _cells))),
    [*_shapes, 1 <= t, t <= length(v)],
)
_claim = dirichlet_logarithm.claim.formula
_several = dirichlet_logarithm.step("several", _claim, given=[length(v) >= 2])
_alone = dirichlet_logarithm.step("alone", _claim, given=[Eq(length(v), 1), Eq(t, 1)])
dirichlet_logarithm.conclude(by=[plainly, _several, _alone])
