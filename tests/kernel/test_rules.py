"""Each rule gives what it should, and refuses what would be unsound."""

import ast
import pickle
from pathlib import Path

import pytest

import pyverify
from pyverify import InputError, axioms
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import *
from pyverify.language.claims import Axiom
from pyverify.language.substitution import alike
from pyverify.language.terms import FALSE, ONE, Op

i, j, k, m, n = integers("i j k m n")
x, y = reals("x y")
(f,) = functions("f")
z = sequence("z")


def holds_under(theorem, *given):
    """Whether z3 discharges every side condition that a rule left."""
    try:
        conditions = [logic.decide(given, hypothesis) for hypothesis in theorem.given]
    except Refused:
        return False
    return set(logic.cut(theorem, *conditions).given) <= set(given)


def says(theorem, left, right):
    return all(map(alike, equality.sides(theorem), (left, right)))


class TestTheorems:
    def test_cannot_be_made_or_changed(self):
        theorem = logic.assume(x > 0)
        with pytest.raises(TypeError):
            Theorem()
        with pytest.raises(TypeError):
            type("Forged", (Theorem,), {})
        with pytest.raises(AttributeError):
            theorem.given = ()
        with pytest.raises(TypeError):
            pickle.loads(pickle.dumps(theorem))

    def test_a_look_alike_is_no_premise(self):
        fake = type("Fake", (), {"formula": Eq(1, 2), "given": (), "axioms": frozenset(), "certificates": ()})()
        with pytest.raises(Refused):
            equality.symmetric(fake)

    def test_establishes_only_its_own_claim(self):
        theorem = logic.decide([x > 1], x > 0)
        assert theorem.establishes(Claim(x > 0, (x > 1, y > 0)))
        assert not theorem.establishes(Claim(x > 0))
        assert not theorem.establishes(Claim(y > 0, (x > 1,)))

    def test_contradictory_hypotheses_establish_nothing(self):
        given = (3 * n > 4, 3 * n < 6)
        assert not logic.absurd(given, Eq(0, 1)).establishes(Claim(Eq(0, 1), given))
        with pytest.raises(Refused):
            logic.absurd([3 * n > 2, 3 * n < 6], Eq(0, 1))

    def test_only_listed_axioms(self):
        assert logic.axiom(axioms.euler_integral).axioms == {axioms.euler_integral}
        with pytest.raises(Refused):
            logic.axiom(Axiom("mine", "mine", Claim(Eq(0, 1))))

    def test_axioms_are_inherited(self):
        theorem = equality.symmetric(logic.axiom(axioms.euler_integral))
        assert logic.instantiate(theorem, {axioms.p: ONE}).axioms == {axioms.euler_integral}

    def test_the_trusted_code_does_not_import_sympy(self):
        root = Path(pyverify.__file__).parent
        files = [file for package in ("kernel", "conditions", "algebra") for file in (root / package).glob("*.py")]
        nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
        modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        assert "z3" in modules
        assert not [module for module in modules if module.startswith(("sympy", "pyverify.search"))]


class TestDeciding:
    @pytest.mark.parametrize(
        ("left", "right", "condition"),
        [
            (x / x, ONE, Ne(x, 0)),
            (gamma(x + 1), x * gamma(x), x > 0),
            (sqrt(x**2), x, x > 0),
            (0 * Sum(1 / k, (k, m, n)), 0 * x, m >= 1),
            (0 * z[k], 0 * x, (1 <= k) & (k <= length(z))),
        ],
    )
    def test_algebra_needs_its_side_condition(self, left, right, condition):
        assert logic.algebra([condition], left, right).formula is Eq(left, right)
        with pytest.raises(Refused):
            logic.algebra([], left, right)

    @pytest.mark.parametrize("term", [Sum(1 / k, (k, 1, oo)), Integral(1 / y, (y, 0, 1)), f(x), 1 / x])
    def test_a_term_with_no_value_does_not_equal_itself(self, term):
        for rule in (lambda: logic.algebra([], term, term), lambda: logic.decide([], Eq(term, term))):
            with pytest.raises(Refused):
                rule()


class TestLogic:
    def test_cut_removes_a_hypothesis_under_any_names_for_bound_variables_and_no_other(self):
        spellings = [Sum(x * each, (each, 1, n)) > 0 for each in (i, j, k)]
        other = Sum(x * i, (i, 1, m)) > 0
        theorem = logic.decide([*spellings[:2], other], other)
        assert set(logic.cut(theorem, logic.assume(spellings[2])).given) == {spellings[2], other}

    def test_cut_keeps_the_hypotheses_of_the_lemma(self):
        theorem = logic.cut(logic.assume(x > 0), logic.decide([x > 1], x > 0), logic.decide([y > 1], y > 0))
        assert theorem.given == (x > 1,)

    def test_cases_must_agree_and_cover(self):
        big, small = logic.decide([x > 0], x * x >= 0), logic.decide([~(x > 0)], x * x >= 0)
        assert holds_under(logic.cases(x > 0, big, small))
        assert not holds_under(logic.cases(x > 0, big, logic.decide([x < 0], x * x >= 0)))
        assert not holds_under(logic.cases(x > 0, small, big))
        with pytest.raises(Refused):
            logic.cases(x > 0, logic.assume(x > 0), small)

    def test_a_condition_with_no_value_does_not_cover(self):
        condition = 1 / x > 0
        both = [logic.decide([case], Defined(1 / x)) for case in (condition, ~condition)]
        assert not holds_under(logic.cases(condition, *both))

    def test_an_instance_needs_a_value_of_the_right_sort(self):
        theorem = logic.algebra([], 0 * y, 0 * ONE)
        assert holds_under(logic.instantiate(theorem, {y: 1 / x}), x > 0)
        assert not holds_under(logic.instantiate(theorem, {y: 1 / x}))
        with pytest.raises(InputError):
            logic.instantiate(logic.decide([n > 0], n >= 1), {n: x})

    def test_an_instance_carries_the_hypotheses_and_does_not_capture(self):
        theorem = logic.instantiate(logic.assume(Eq(Sum(m, (k, 1, n)), m * n)), {m: k})
        assert alike(theorem.formula, Eq(Sum(k, (j, 1, n)), k * n))
        assert theorem.given == (theorem.formula,)

    def test_a_constant_function_still_needs_its_argument(self):
        theorem = logic.decide([Defined(f(1 / x))], Defined(1 / x))
        assert not holds_under(logic.instantiate(theorem, {f: Lambda(y, 0)}))

    def test_generalising_needs_an_arbitrary_variable(self):
        domain = Range(1, n)
        assert holds_under(logic.generalise(logic.decide([k.in_(domain)], k > 0), k, domain))
        assert not holds_under(logic.generalise(logic.decide([], k >= k), k, Range(1, z[1])))
        for given, over in (([k > 5], domain), ([k.in_(Range(1, k))], Range(1, k))):
            with pytest.raises(Refused):
                logic.generalise(logic.decide(given, k > 0), k, over)

    def test_specialising_stays_in_the_domain(self):
        everywhere = logic.decide([], ForAll(k > 0, (k, 1, 5)))
        assert holds_under(logic.specialise(everywhere, ONE))
        assert not holds_under(logic.specialise(everywhere, ONE - 1))

    def test_closing_keeps_every_proviso(self):
        theorem = logic.decide([x > 1, y > x], y > 0)
        closed = logic.close(theorem, [y], y > x)
        assert closed.given == (x > 1,)
        assert not holds_under(logic.detach(logic.specialise(closed, ONE - 1)), x > 1)
        assert holds_under(logic.detach(logic.specialise(closed, x + 1)), x > 1)
        with pytest.raises(Refused):
            logic.close(theorem, [x, y], y > x)


class TestInduction:
    given, claim = (n >= 0,), Eq(n, 7)

    def earlier(self, value, given=given):
        hypothesis = logic.assume(logic.induction_hypothesis(given, self.claim, [n], n))
        return logic.detach(logic.specialise(hypothesis, value))

    def test_cannot_use_its_own_goal(self):
        with pytest.raises(Refused):
            logic.induction(self.given, [n], self.earlier(n), logic.assume(n >= 0))

    def test_cannot_skip_its_base(self):
        given = (n >= 0, n >= 1)
        with pytest.raises(Refused):
            logic.induction(self.given, [n], logic.decide(given, n > 0), logic.assume(n >= 0))
        assert (n - 1 >= 0) in self.earlier(n - 1).given

    @pytest.mark.parametrize(
        ("over", "bound"),
        [(n, n >= n - 1), (n, n <= 0), (x, x >= 0)],
        ids=["a moving bound", "an upper bound", "a real measure"],
    )
    def test_needs_a_whole_measure_with_a_fixed_floor(self, over, bound):
        with pytest.raises(Refused):
            logic.induction([bound], [over], logic.assume(bound), logic.assume(bound))

    def test_the_floor_must_follow_from_the_hypotheses(self):
        with pytest.raises(Refused):
            logic.induction([], [n], logic.decide([], n >= n), logic.assume(n >= 0))


class TestRewriting:
    def test_equations_must_meet(self):
        first, second = logic.assume(Eq(x, 1)), logic.assume(Eq(1, y))
        assert equality.transitive(first, second).formula is Eq(x, y)
        for rule in (
            lambda: equality.transitive(second, first),
            lambda: equality.congruence(gamma(y), [first]),
            lambda: equality.symmetric(logic.assume(x < 1)),
            lambda: equality.transport(equality.reflexive(x > 0), logic.assume(y > 0)),
        ):
            with pytest.raises(Refused):
                rule()

    def test_sameness_is_not_equality(self):
        twice = equality.transitive(equality.reflexive(1 / x), equality.reflexive(1 / x))
        assert not twice.establishes(Claim(Eq(1 / x, 1 / x)))

    def test_only_a_branch_may_assume_its_case(self):
        term, positive = If(x > 0, abs(x), abs(x)), logic.algebra([x > 0], abs(x), x)
        assert holds_under(equality.congruence(term, [None, positive, None]))
        assert not holds_under(equality.congruence(term, [None, None, positive]))
        assert not holds_under(equality.branch(term, taken=True))
        assert holds_under(equality.branch(term, taken=False), x < 0)

    def test_under_a_binder_the_variable_is_arbitrary(self):
        total, inside = Sum(abs(k), (k, 1, n)), k.in_(Range(1, n))
        assert holds_under(equality.under(total, k, logic.algebra([inside], abs(k), k)))
        with pytest.raises(Refused):
            equality.under(total, k, logic.decide([Eq(k, 1)], Eq(abs(k), 1)))
        with pytest.raises(Refused):
            equality.under(Sum(k * j, (k, 1, n)), j, None)
        with pytest.raises(Refused):
            equality.under(total, k, logic.assume(Eq(x, 1)))
        with pytest.raises(Refused):
            equality.under(total, k, None, equality.reflexive(Range(0, n)))

    def test_a_binder_is_not_an_operation(self):
        with pytest.raises(Refused):
            equality.congruence(Sum(k, (k, 1, n)), [None, logic.assume(Eq(k, 1))])

    @pytest.mark.parametrize(
        ("term", "condition"),
        [
            (Definition("one", [y], 1)(1 / x), x > 0),
            (Tuple(i, i, 3)[n], Eq(n, 3)),
            (Tuple(1 / (i - n), i, 3)[1], n > 3),
            (Expect(1, y, Beta(x, 1)), x > 0),
            (Expect(1, y, Beta(1, x)), x > 0),
            (Expect(1, sequence("v", real=True), Independent(Beta(1, x + i), i, 2)), x > -1),
            (Expect(1, sequence("v", real=True), Independent(Beta(1, 1), i, n)), n >= 0),
            (Sum(1, Where(k.in_(Range(0, 3)), 1 / (k + x) > 0)), x > 0),
        ],
    )
    def test_unfolding_needs_its_side_condition(self, term, condition):
        assert holds_under(equality.unfold(term), condition)
        assert not holds_under(equality.unfold(term))

    def test_judgements_stay_out_of_terms(self):
        for build in (lambda: ~Op("same", x, x), lambda: Indicator(Op("provided", FALSE, FALSE))):
            with pytest.raises(InputError):
                build()


class TestSums:
    total = Sum(k, (k, m, n))

    @pytest.mark.parametrize(
        ("theorem", "enough", "too_little"),
        [
            (sums.empty(total), n < m, n <= m),
            (sums.single(total), Eq(n, m), n <= m),
            (sums.split(total, j), (m - 1 <= j) & (j <= n), (m - 2 <= j) & (j <= n)),
            (sums.split(total, j), (m - 1 <= j) & (j <= n), (m - 1 <= j) & (j <= n + 1)),
            (sums.shift(total, z[j]), Eq(j, 1) & (length(z) > 0), Eq(j, 1)),
            (sums.telescope(Sum(1, (k, m, n)), k, k), m - 1 <= n, m - 2 <= n),
            (sums.telescope(Sum(1 / k - 1 / (k - 1), (k, m, 9)), k, 1 / k), Eq(m, 2), Eq(m, 1)),
            (sums.linear("sum", k, Range(1, n), [(x, 1 / (k - j))]), j > n, j >= n),
            (sums.multiply(k, Range(1, n), [k, 1 / (k - j)]), j > n, j >= n),
        ],
    )
    def test_the_side_condition_is_sharp(self, theorem, enough, too_little):
        assert holds_under(theorem, enough)
        assert not holds_under(theorem, too_little)

    def test_what_the_rules_conclude(self):
        product = Product(k, (k, m, n))
        assert sums.empty(self.total).formula is Eq(self.total, 0)
        assert sums.empty(product).formula is Eq(product, 1)
        assert says(sums.single(product), product, m)
        assert says(sums.split(product, j), product, Product(k, (k, m, j)) * Product(k, (k, j + 1, n)))
        assert says(sums.shift(self.total, k), self.total, Sum(j - k, (j, m + k, n + k)))
        assert says(sums.reverse(self.total), self.total, Sum(m + n - k, (k, m, n)))
        assert says(sums.telescope(self.total, j, f(j)), self.total, f(n) - f(m - 1))
        assert says(sums.telescope(product, j, f(j)), f(m - 1) * product, f(n))
        double = Sum(i * k, (i, 1, m), (k, 1, n))
        assert says(sums.swap(double), double, Sum(i * k, (k, 1, n), (i, 1, m)))

    def test_a_wrong_partial_sum_stays_a_hypothesis(self):
        assert not holds_under(sums.telescope(self.total, k, k * k / 2), m <= n)

    def test_divergent_series_are_not_added(self):
        assert not holds_under(sums.linear("sum", k, Naturals, [(ONE, 1 / k), (-ONE, 1 / (k + 1))]))

    @pytest.mark.parametrize(
        "rule",
        [
            lambda: sums.linear("sum", k, Range(1, n), [(k, k)]),
            lambda: sums.linear("product", k, Range(1, n), [(x, k)]),
            lambda: sums.multiply(k, Naturals, [k, 1 / k]),
            lambda: sums.telescope(Sum(1, (k, 1, n)), n, n),
            lambda: sums.telescope(Sum(1, (k, 1, oo)), k, k),
            lambda: sums.split(Product(k - 1, (k, 1, oo)), ONE),
            lambda: sums.reverse(Sum(1, (k, 1, oo))),
            lambda: sums.empty(Integral(1, (y, 1, 0))),
            lambda: sums.swap(Sum(1, (i, 1, k), (k, 1, n))),
            lambda: sums.swap(Sum(f(i, k), (i, 1, oo), (k, 1, oo))),
            lambda: sums.swap(Sum(Product(f(i, k), (i, 1, m)), (k, 1, n))),
        ],
    )
    def test_refused_outright(self, rule):
        with pytest.raises(Refused):
            rule()
