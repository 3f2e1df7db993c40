"""Values of the circular functions."""

from pyverify.language import Eq, Ne, atan, cos, floor, gamma, pi, sin
from pyverify.lemmas.lemma import Lemma
from pyverify.theories.stating import k, x

sine_zeros = Lemma("sine-zeros", "the zeros of the sine", Eq(sin(pi * k), 0))
cosine_shift = Lemma("cosine-shift", "the cosine as a shifted sine", Eq(cos(x), sin(x + pi / 2)))
arctangent_one = Lemma("arctangent-one", "the arctangent of 1", Eq(atan(1), pi / 4))
euler_reflection = Lemma(
    "euler-reflection",
    "Euler's reflection formula",
    Eq(sin(pi * x), pi / (gamma(x) * gamma(1 - x))),
    [Ne(floor(x), x)],
)
