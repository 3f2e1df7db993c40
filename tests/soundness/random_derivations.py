"""Random runs of the kernel's rules, which no sensible search would make. The same few names are free and bound."""

from contextlib import suppress

from soundness.random_claims import Draw, i, j, m, n, x, y, z

from pyverify import InputError
from pyverify.kernel import axioms, bijections, equality, logic, sums
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Call, Op

FINITE_AXIOMS = [axiom for axiom in axioms.LISTED if oo not in axiom.claim.formula.walk()]
ignoring = Definition("ignoring", [i, x], If(i > 0, x, Sum(y / j, (j, i, n))))


class Derivation(Draw):
    def __init__(self, random):
        super().__init__(random)
        self.theorems = [equality.reflexive(self.binder())]

    def index(self):
        return self.among(i, i, j, n, m)

    def domain(self):
        span = Range(self.among(self.number, self.whole), self.among(self.whole, self.whole, i, z[1], floor(1 / x)))
        return span if self.chance(0.85) else Where(i.in_(span), self.summand() > 0).parts[1]

    def body(self):
        return self.among(self.summand, self.summand, self.term, lambda: ignoring(self.index(), self.summand()))

    def binder(self):
        body = self.binder() if self.chance(0.25) else self.body()
        return Binder(self.among("sum", "sum", "product"), self.index(), self.domain(), body)

    def earlier(self):
        return self.random.choice(self.theorems[-3:])

    def part(self, suits, otherwise):
        """A subterm of an earlier theorem, or a new term."""
        found = [part for part in self.earlier().formula.walk() if suits(part)]
        return self.random.choice(found) if found and self.chance(0.7) else otherwise()

    def some_binder(self):
        return self.part(lambda part: isinstance(part, Binder), self.binder)

    def some_number(self):
        return self.part(lambda part: part.sort in NUMBERS, self.body)

    def some_whole(self):
        return self.part(lambda part: part.sort is Sort.INTEGER, self.whole)

    def some_condition(self):
        return self.among(*self.earlier().given, self.condition, lambda: self.some_number() > 0)

    def some_conditions(self):
        return [self.some_condition() for _ in range(self.among(0, 1, 2))]

    def under(self, theorem):
        index = self.index()
        domains = [part.parts[1] for part in theorem.given if isinstance(part, Op) and part.name == "in"]
        kind, domain = self.among("sum", "product"), self.among(*domains, self.domain)
        return equality.under(Binder(kind, index, domain, equality.sides(theorem)[0]), self.among(index, j), theorem)

    def inside_a_binder(self):
        binder, index = self.some_binder(), self.index()
        body = body_at(binder, index)
        return logic.decide([index.in_(binder.domain)], self.among(body >= 0, Defined(body), Eq(abs(body), body)))

    def congruence(self, theorem):
        left, other, condition = equality.sides(theorem)[0], self.some_number(), self.some_condition()
        term = self.among(left * other, If(condition, left, other), If(condition, other, left), ignoring(n, left))
        return equality.congruence(term, [theorem if part is left else None for part in term.parts])

    def induction(self, theorem):
        over, given = self.among([n], [m], [n, m]), [*self.some_conditions(), n >= 0]
        return logic.induction(given, over, theorem, logic.assume(n >= 0))

    def by_hypothesis(self):
        """A claim from its own instance at another value, which induction must refuse unless that one is smaller."""
        given, formula = [n >= 0], self.among(self.condition, lambda: Eq(self.whole(), self.whole()))
        assumed = logic.assume(logic.induction_hypothesis(given, formula, [n], n))
        earlier = logic.detach(logic.specialise(assumed, self.near(n)))
        step = logic.cut(logic.decide([*given, earlier.formula], formula), earlier)
        return logic.induction(given, [n], step, logic.assume(n >= 0))

    def reindexed(self):
        """Along a shift or a reflection, with maps and a new domain that may or may not fit."""
        old, index, by = self.some_binder(), self.index(), self.among(self.number, self.whole)
        sign, (low, high) = self.among(1, -1), (old.domain.parts * 2)[:2]
        domain = self.among(self.domain, lambda: Range(*[sign * (low - by), sign * (high - by)][::sign]))
        return bijections.reindex(old, sign * index + by, [(index, domain, sign * (old.variable - self.near(by)))])

    def step(self):
        last, binder, number, whole = self.earlier(), self.some_binder, self.some_number, self.some_whole
        return self.among(
            lambda: logic.assume(self.some_condition()),
            lambda: logic.decide(self.some_conditions(), Defined(number())),
            lambda: logic.decide([last.formula], self.among(Defined(number()), number() >= 0)),
            lambda: logic.algebra(self.some_conditions(), *self.among(self.cancelling, self.gammas)[0].parts),
            lambda: logic.instantiate(
                logic.axiom(self.among(*FINITE_AXIOMS)), {axioms.f: Lambda(self.among(i, z), self.body())}
            ),
            lambda: logic.instantiate(last, {self.index(): whole(), self.among(x, y): number()}),
            lambda: logic.cut(last, self.earlier(), self.earlier()),
            lambda: logic.cases(self.some_condition(), last, self.earlier()),
            lambda: logic.generalise(last, self.index(), binder().domain),
            lambda: logic.specialise(last, whole()),
            lambda: logic.detach(logic.specialise(logic.close(last, [self.index()], And(*last.given)), whole())),
            lambda: equality.symmetric(last),
            lambda: equality.transitive(last, self.earlier()),
            lambda: equality.unfold(self.part(lambda part: isinstance(part, Call | Binder), self.binder)),
            lambda: equality.branch(If(self.some_condition(), number(), number()), taken=self.chance(0.5)),
            lambda: self.congruence(last),
            lambda: self.under(last),
            lambda: self.induction(last),
            self.by_hypothesis,
            self.reindexed,
            self.inside_a_binder,
            lambda: self.random.choice((sums.empty, sums.single, sums.reverse, sums.swap, sums.swap))(binder()),
            lambda: self.random.choice((sums.split, sums.shift))(binder(), whole()),
            lambda: sums.linear("sum", self.index(), self.domain(), [(number(), number()), (self.term(), number())]),
            lambda: sums.multiply(self.index(), self.domain(), [number(), number()]),
            lambda: sums.zero(self.index(), self.domain()),
            lambda: sums.telescope(binder(), self.index(), number()),
        )

    def run(self, steps):
        for _ in range(steps):
            with suppress(Refused, InputError):
                self.theorems.append(self.step())
        return self.theorems
