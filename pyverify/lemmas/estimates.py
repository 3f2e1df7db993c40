"""Bounds on Γ, harmonic numbers and ζ, each as a term that is positive."""

from pyverify.language import digamma, gamma, harmonic, log, pi, zeta
from pyverify.lemmas.lemma import Lemma
from pyverify.theories.stating import a, s, x

_stirling = log(gamma(x + 1)) - ((2 * x + 1) * log(x) / 2 - x + log(2 * pi) / 2)
_second = 1 / (12 * x) - 1 / (360 * x**3)
stirling_lower = Lemma("stirling-lower", "Stirling's series from below", _stirling - _second > 0, [x > 0])
stirling_upper = Lemma("stirling-upper", "Stirling's series from above", 1 / (12 * x) - _stirling > 0, [x > 0])

_harmonic = harmonic(x) + digamma(1)
harmonic_lower = Lemma("harmonic-lower", "a harmonic number from below", _harmonic - log((2 * x + 1) / 2) > 0, [x > 0])
harmonic_upper = Lemma("harmonic-upper", "a harmonic number from above", log(x) + 1 / (2 * x) - _harmonic > 0, [x > 0])

_beyond_integral = zeta(s, a) - a ** (1 - s) / (s - 1)
hurwitz_lower = Lemma("hurwitz-lower", "the series of ζ exceeds its integral", _beyond_integral > 0, [s > 1, a > 0])
hurwitz_upper = Lemma("hurwitz-upper", "the series of ζ from above", a**-s - _beyond_integral > 0, [s > 1, a > 0])
