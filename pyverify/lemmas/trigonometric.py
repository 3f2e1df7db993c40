"""Values and sums of the circular functions."""

from pyverify.language import Eq, Ne, Sum, atan, binomial, cos, floor, gamma, pi, sin
from pyverify.lemmas.lemma import Lemma
from pyverify.theories.stating import k, n, x, y

sine_zeros = Lemma("sine-zeros", "the zeros of the sine", Eq(sin(pi * k), 0))
cosine_shift = Lemma("cosine-shift", "the cosine as a shifted sine", Eq(cos(x), sin(x + pi / 2)))
arctangent_one = Lemma("arctangent-one", "the arctangent of 1", Eq(atan(1), pi / 4))
euler_reflection = Lemma(
    "euler-reflection",
    "Euler's reflection formula",
    Eq(sin(pi * x), pi / (gamma(x) * gamma(1 - x))),
    [Ne(floor(x), x)],
)

_row, _power = Sum(binomial(n, k) * cos(k * x + y), (k, 0, n)), (2 * cos(x / 2)) ** n * cos(n * x / 2 + y)
polar_binomial = Lemma("polar-binomial", "the binomial theorem in polar form", Eq(_row, _power), [n >= 0])
_rows = polar_binomial.induction("rows", Eq(_row, _power), over=[n, y], decreasing=n)
_top = polar_binomial.step("top", Eq(_row, _power), given=[Eq(n, 0)])
_line = polar_binomial.chain(_row, given=[n >= 1])
_line.step("pascal", _row.where(n=n - 1) + _row.where(n=n - 1, y=y + x))
_above = [_rows.hypothesis.at(n=n - 1, y=start) for start in (y, y + x)]
_line.step("hypothesis", _power.where(n=n - 1) + _power.where(n=n - 1, y=y + x), by=_above)
_line.step("add", _power)
_rows.conclude(by=[_top, _line])
polar_binomial.conclude(by=_rows)
