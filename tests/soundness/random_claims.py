"""Random claims: laws filled with random terms, sometimes spoilt, whose conditions may be missing or too weak."""

from fractions import Fraction
from types import FunctionType, MethodType

from pyverify import InputError
from pyverify.language import *
from pyverify.language.sorts import NUMBERS
from pyverify.language.terms import Number, Op, Variable, as_term

i, j, m, n = integers("i j m n")
x, y = reals("x y")
z = sequence("z")
HALF = Fraction(1, 2)
NEIGHBOURS = {"add": "sub", "sub": "add", "mul": "div", "div": "mul", "min": "max", "max": "min", "rf": "ff"}
NEIGHBOURS |= {"ff": "rf", "gamma": "factorial", "factorial": "gamma", "floor": "ceiling", "ceiling": "floor"}
NEIGHBOURS |= {"lt": "le", "le": "lt", "gt": "ge", "ge": "gt", "ne": "ge", "and": "or", "or": "and"}


class Draw:
    """Terms and laws from one stream of random numbers. A law is a formula followed by conditions that it needs."""

    def __init__(self, random):
        self.random = random

    def chance(self, share):
        return self.random.random() < share

    def among(self, *options):
        """One of the options. Those that are costly to build come as functions."""
        option = self.random.choice(options)
        return option() if isinstance(option, FunctionType | MethodType) else option

    def number(self):
        return as_term(self.among(-2, -1, 0, 1, 1, 2, 2, 3))

    def near(self, term):
        offset = self.among(0, 0, 0, 1, -1, 2, -2)
        return term + offset if offset > 0 else term - abs(offset) if offset else term

    def whole(self):
        return self.near(self.among(n, n, n, m, m, self.number, lambda: self.among(2 * n, -n, n + m, n - m)))

    def linear(self):
        return self.near(self.among(x, x, y, n, lambda: self.among(-x, 2 * x, x + y, x + n, x / 2, x + HALF, n / 2)))

    def term(self):
        if self.chance(0.7):
            return self.linear()
        a, b, k = self.linear(), self.linear(), self.whole()
        name = self.among("abs", "floor", "sign", "sqrt", "gamma", "log")
        return self.among(a * b, 1 / a, a**2, a**k, Op(name, a), Op(name, a), Max(a, b), rf(a, k), z[k])

    def summand(self, index=i):
        k, a = self.near(index), self.linear()
        return self.among(
            *(k, k, k + a, k * a, k**2, a, z[k], z[k], lambda: self.among(a**k, 2**k, (-1) ** k, abs(k))),
            lambda: self.among(1 / k, 1 / (k + a), 1 / (k * (k + 1))),
            lambda: self.among(binomial(n, k), rf(a, k), factorial(k), k * Indicator(k >= m)),
        )

    def condition(self):
        relation = self.among("lt", "le", "gt", "gt", "ge", "ge", "ge", "ne", "eq")
        left = self.among(x, y, n, n, m, self.linear)
        return Op(relation, left, self.among(self.number, self.number, self.number, self.whole, self.linear))

    def cancelling(self):
        a, b, c = self.term(), self.linear(), self.linear()
        return self.among(
            lambda: (Eq(a * b / b, a), Ne(b, 0)),
            lambda: (Eq(a - a + b, b),),
            lambda: (Eq(0 * a, 0 / b), Ne(b, 0)),
            lambda: (Eq(a / b + 1 / c, (a * c + b) / (b * c)), Ne(b, 0), Ne(c, 0)),
            lambda: (Eq((b**2 - c**2) / (b - c), b + c), Ne(b, c)),
            lambda: (Eq(a / (b / c), a * c / b), Ne(b, 0), Ne(c, 0)),
            lambda: (Eq((a + b) * (a - b), a**2 - b**2),),
        )

    def powers(self):
        a, b, k, l = self.linear(), self.linear(), self.whole(), self.whole()
        return self.among(
            lambda: (Eq(a ** (k + 1), a * a**k), self.among(k >= 0, Ne(a, 0))),
            lambda: (Eq(a**k * a**l, a ** (k + l)), Ne(a, 0)),
            lambda: (Eq((a * b) ** k, a**k * b**k), k >= 0),
            lambda: (Eq((a * b) ** y, a**y * b**y), a > 0, b > 0),
            lambda: (Eq((a**k) ** b, a ** (k * b)), a > 0),
            lambda: (Eq(self.among(sqrt(a**2), sqrt(a) ** 2, abs(a), (a**2) ** HALF), a), a >= 0),
            lambda: (Eq(0**a, 0), a > 0),
            lambda: (Eq((-a) ** k, (-1) ** k * a**k), k >= 0),
            lambda: (Eq(log(a * b), log(a) + log(b)), a > 0, b > 0),
            lambda: (Eq(exp(k * log(a)), a**k), a > 0),
        )

    def gammas(self):
        a, b, k, l = self.among(self.linear, self.whole), self.linear(), self.whole(), self.whole()
        return self.among(
            lambda: (Eq(gamma(a + 1), a * gamma(a)), a > 0),
            lambda: (Eq(factorial(k) / factorial(k - 1), k), k >= 1),
            lambda: (Eq(rf(a, k), gamma(a + k) / gamma(a)), a > 0, k >= 0),
            lambda: (Eq(rf(a, k + 1), self.among(rf(a, k) * (a + k), a * rf(a + 1, k))), k >= 0),
            lambda: (Eq(rf(a, k + l), rf(a, k) * rf(a + k, l)), k >= 0, l >= 0),
            lambda: (Eq(rf(a, b + 1), rf(a, b) * (a + b)), a > 0, b >= 0),
            lambda: (Eq(rf(-a, k), (-1) ** k * ff(a, k)), k >= 0),
            lambda: (Eq(binomial(a, k), ff(a, k) / factorial(k)), k >= 0),
            lambda: (Eq(binomial(l, k), binomial(l, l - k)), l >= 0),
            lambda: (Eq(binomial(a + 1, k + 1), binomial(a, k) + binomial(a, k + 1)),),
            lambda: (Eq(binomial(a, k), a / k * binomial(a - 1, k - 1)), k >= 1),
            lambda: (Eq(binomial(a, self.among(a, 0)), 1), a >= 0),
            lambda: (Eq(beta(a + 1, b), beta(a, b) * a / (a + b)), a > 0, b > 0),
            lambda: (Eq(harmonic(a), harmonic(a - 1) + 1 / a), a > 0),
        )

    def ranges(self):
        body, low, high, k = self.summand(), self.among(self.number, self.number, m), self.near(n), self.whole()
        over, join, unit = self.among((Sum, "add", 0), (Sum, "add", 0), (Product, "mul", 1))

        def span(low, high, index=i):
            return over(body.where(i=index) if i in body.free else body, (i, low, high))

        def at(index):
            return body.where(i=index) if i in body.free else body

        whole, values = span(low, high), self.values_of(body, low, high)
        return self.among(
            lambda: (Eq(whole, Op(join, span(low, k), span(k + 1, high))), low - 1 <= k, k <= high, *values),
            lambda: (Eq(whole, span(low + k, high + k, i - k)), *values),
            lambda: (Eq(whole, span(low, high, low + high - i)), *values),
            lambda: (Eq(whole, Op(join, span(low, high - 1), at(high))), low <= high, *values),
            lambda: (Eq(whole, Op(join, at(low), span(low + 1, high))), low <= high, *values),
            lambda: (Eq(whole, unit), high < low),
            lambda: (Eq(whole, at(low)), Eq(low, high), *values),
            lambda: (
                Eq(Sum(y * body + 1, (i, low, high)), y * Sum(body, (i, low, high)) + high - low + 1),
                low <= high,
            ),
            lambda: (Eq(Sum(at(i + 1) - body, (i, low, high)), at(high + 1) - at(low)), low - 1 <= high, *values),
            lambda: (Eq(Sum(If(Eq(i, k), body, 0), (i, low, high)), at(k)), low <= k, k <= high, *values),
        )

    def values_of(self, body, low, high):
        """Conditions that tend to give a summand its values."""
        if z in body.free:
            return [low >= 1, high <= length(z)]
        return [] if self.chance(0.6) else [self.among(x > 0, low >= 1, Defined(Sum(body, (i, low, high))))]

    def closed_forms(self):
        a, k, low = self.linear(), self.whole(), self.number()
        return self.among(
            lambda: (Eq(Sum(a, (i, low, k)), (k - low + 1) * a), k >= low - 1),
            lambda: (Eq(Sum(a * i, (i, 1, k)), a * k * (k + 1) / 2), k >= 0),
            lambda: (Eq(Sum(a**i, (i, 0, k - 1)), (1 - a**k) / (1 - a)), k >= 0, Ne(a, 1)),
            lambda: (Eq(Sum(1 / (i * (i + 1)), (i, low, k)), 1 / low - 1 / (k + 1)), k >= low - 1),
            lambda: (Eq(Product(a + i, (i, 0, k - 1)), rf(a, k)), k >= 0),
            lambda: (Eq(Product(a, (i, low, k)), a ** (k - low + 1)), k >= low - 1),
            lambda: (Eq(Product((i + a + 1) / (i + a), (i, 1, k)), (k + a + 1) / (a + 1)), k >= 0, a > -1),
            lambda: (Eq(Sum(1 / i, (i, 1, k)), harmonic(k)), k >= 0),
        )

    def nested(self):
        first, second, k, l = self.summand(), self.summand(j), self.whole(), self.whole()
        square = Sum(first * second, (i, 1, k), (j, 1, l))
        return self.among(
            lambda: (Eq(square, Sum(first * second, (j, 1, l), (i, 1, k))), *self.values_of(first, self.number(), k)),
            lambda: (Eq(square, Sum(first, (i, 1, k)) * Sum(second, (j, 1, l))),),
            lambda: (Eq(Sum(second, (i, 1, j), (j, 1, k)), Sum(j * second, (j, 1, k))),),
            lambda: (Eq(Sum(Sum(first, (i, 1, i)), (i, 1, k)), Sum(first, (i, 1, j), (j, 1, k))),),
            lambda: (Eq(Sum(first, Where((i, 1, k), i <= l)), Sum(first * Indicator(i <= l), (i, 1, k))),),
        )

    def piecewise(self):
        a, b, test, k = self.term(), self.linear(), self.condition(), self.whole()
        return self.among(
            lambda: (Eq(If(test, a, b), a), test),
            lambda: (Eq(If(test, a, b), Indicator(test) * a + Indicator(~test) * b),),
            lambda: (Eq(If(Ne(b, 0), a * b / b, a), a),),
            lambda: (Eq(Max(a, b) + Min(a, b), a + b),),
            lambda: (Eq(floor(b + k), floor(b) + k),),
            lambda: (Eq(floor(k / 2) + ceiling(k / 2), k),),
            lambda: (Eq(Mod(k + 3 * n, 3), k), k >= 0, k < 3),
            lambda: (Eq(abs(b) / b, sign(b)), Ne(b, 0)),
            lambda: (test | (1 / b > 0) | (b < 0), self.among(Ne(b, 0), test)),
        )

    def sequences(self):
        k, a, inside = self.whole(), self.whole(), self.among(1 <= n, n >= 2)
        family = z.in_(self.among(Permutations(n), Partitions(n), Tuples(n, Range(1, 3))))
        return self.among(
            lambda: (z[k] >= 1, family, 1 <= k, k <= n),
            lambda: (z[k] <= self.among(largest(z), n), family, 1 <= k, k <= n),
            lambda: (self.among(largest(z), count(z, 1), position(z, 1), z[n]) >= self.number(), family, inside),
            lambda: (Sum(z[i], (i, 1, k)) >= k, family, k <= n),
            lambda: (Eq(length(Tuple(self.summand(), i, k)), k), k >= 0),
            lambda: (Eq(Tuple(i * a, i, n)[k], k * a), 1 <= k, k <= n),
            lambda: (Eq(prepend(a, z)[k + 1], z[k]), 1 <= k, k <= length(z)),
            lambda: (Eq(append(z, a)[k], a), Eq(k, length(z) + 1)),
        )

    def inequalities(self):
        a, b, k, name = self.linear(), self.linear(), self.whole(), self.among("gt", "ge", "ne")
        over, low = self.random.choice((Sum, Product)), self.number()
        positive = self.among(
            lambda: self.among(gamma(a), factorial(a), harmonic(a), sqrt(a), log(a + 1), 1 / a, self.term() ** 2),
            lambda: self.among(rf(a, k), a**k, a**b, binomial(a + k, k), beta(a, k + 1), ff(a + k, k)),
            lambda: over(self.summand(), (i, low, k)),
            lambda: over(a + i, (i, 1, k)),
        )
        return self.among(
            (Op(name, positive, as_term(0)), a > 0, k >= 0),
            (Op(name, positive * self.among(1, 2, a), as_term(0)), a > 0, k >= 1),
            lambda: self.among((a**k <= 1, 0 < a, a < 1, k >= 0), (exp(a) >= 1 + a,), (Mod(k, n) < n, n > 0)),
            lambda: (ForAll(i + a > 0, (i, low, k)), a + low > 0),
        )

    def spoilt(self, term):
        """The term with one small change somewhere."""
        if term.parts and self.chance(0.8):
            place = self.random.randrange(len(term.parts))
            return term.rebuild(*term.parts[:place], self.spoilt(term.parts[place]), *term.parts[place + 1 :])
        if isinstance(term, Op) and term.name in NEIGHBOURS:
            return Op(NEIGHBOURS[term.name], *term.parts)
        if isinstance(term, Number):
            return Number(term.value + self.among(1, -1))
        if isinstance(term, Variable) and term.sort in NUMBERS and self.chance(0.5):
            return self.among(n, m, -term)
        return term + self.among(1, -1) if term.sort in NUMBERS else term

    def claim(self):
        kinds = (self.cancelling, self.powers, self.gammas, self.piecewise, self.inequalities, self.ranges)
        formula, *needs = self.among(*kinds, *kinds, self.gammas, self.closed_forms, self.nested, self.sequences)
        given = [self.spoilt(need) if self.chance(0.2) else need for need in needs if self.chance(0.85)]
        given += [self.condition() for _ in range(self.among(0, 0, 1, 1, 2))]
        try:
            return Claim(self.spoilt(formula) if self.chance(0.2) else formula, tuple(given))
        except InputError:  # the change made it ill-sorted
            return self.claim()
