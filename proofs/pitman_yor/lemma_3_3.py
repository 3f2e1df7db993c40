"""Lemma 3.3: the nested series over the gaps between labels."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_3_1
from pyverify.proofs.pitman_yor.model import SOURCE, SYMBOLS, T, alpha, d, domain, i, j, k, s

a = sequence("a", real=True)
(b,) = integers("b")
(X,) = reals("X")

# The sums over gaps j..k, where s is the total of the earlier gaps.
A = Definition(
    "A",
    [j, s],
    lambda A: If(j > length(a), 1, Sum(T(a[j], s, b) * A(j + 1, s + b), (b, 1, oo))),
    shown="A_{j}({s})",
)
margin = a[i] / d - (k + 1 - i)
closed_form = rf(alpha / d + s, k - j + 1) / Product(margin, (i, j, k))
x = Definition("x", [], alpha / d + s)()
r = Definition("r", [], k - j)()
q = Definition("q", [], a[j] / d)()
D = Definition("D", [], Product(margin, (i, j + 1, k)))()

setting = [*domain, k >= 1, a.in_(Tuples(k, Reals))]
proof = Proof(
    "pitman-yor/lemma-3.3",
    name="Lemma 3.3",
    title="The nested series over the gaps",
    claim=Eq(A(1, 0), rf(alpha / d, k) / Product(margin, (i, 1, k))),
    given=[*setting, ForAll(a[i] > (k + 1 - i) * d, (i, 1, k))],
    idea="""Sum from the inside out. Each term of the innermost series is a moment of a Beta variable, so the series
    is the mean of a geometric one, which Lemma 3.1 evaluates. Its value is a rising factorial that merges with the
    next term outwards and leaves a series of the same kind, so the same step repeats at every level.""",
    source=SOURCE,
    example={"a": "3,1", "alpha": 1, "d": "1/2", "s": 1, "b": 2},
    symbols=SYMBOLS
    | {
        "a": "a number for each gap; in Lemma 2.3, a_i counts the items that get as far as gap i",
        "k": "the number of gaps",
        "b": "the length of one gap",
        "s": "the total of the earlier gaps",
        "b_1": "the first gap",
    },
)

proof.section("The induction")
levels = proof.induction(
    "levels",
    Eq(A(j, s), closed_form),
    given=[1 <= j, j <= k, s >= 0],
    over=[j, s],
    decreasing=k - j,
    why="The paper's (5), by induction down from j = k.",
)

proof.section("The base case: the innermost series")
base = proof.chain(A(j, s), given=[Eq(j, k), s >= 0, x > 0])
base.step(
    "base-moments",
    Sum(Expect(X**b, X, Beta(x, q)), (b, 1, oo)),
    by=[definition, lemma_3_1.proof.at(c=b, e=0)],
    why="Each term of the innermost series is a Beta moment.",
)
base.step(
    "base-exchange",
    Expect(Sum(X**b, (b, 1, oo)), X, Beta(x, q)),
    by=axioms.tonelli_expectation,
    why="The terms are positive, so the sum and the mean may change places.",
)
base.step("base-geometric", Expect(X / (1 - X), X, Beta(x, q)), by=telescoping, why="Sum the geometric series.")
base.step(
    "base-value",
    (alpha + d * s) / (a[k] - d),
    by=lemma_3_1.proof.at(c=1, e=-1),
    why="This is Lemma 3.1 with c = 1 and e = −1.",
)

proof.section("The step: one series further out")
inner = [1 <= j, j < k, s >= 0]
ratios = Sum(rf(x + r, b) / rf(x + q, b), (b, 1, oo))
level = proof.chain(A(j, s), given=inner)
level.step(
    "unfold",
    Sum(T(a[j], s, b) * A(j + 1, s + b), (b, 1, oo)),
    by=definition,
    why="Write out the outermost of the remaining sums.",
)
level.step(
    "hypothesis",
    Sum(rf(x, b) / rf(x + q, b) * rf(x + b, r) / D, (b, 1, oo)),
    by=levels.hypothesis,
    why="The induction's hypothesis gives the inner sums.",
)
level.step("factor", rf(x, r) / D * ratios, by=lambda: [rising, split], why="Take out what does not depend on b.")
level.step(
    "collect",
    rf(x, r + 1) / ((q - r - 1) * D),
    by=lambda: series,
    why="Put in the value of the series, found below. This is (5) for j.",
)

proof.section("The two facts that the step uses")
rising = proof.step(
    "rising",
    Eq(rf(x, b) * rf(x + b, r), rf(x, b + r)),
    given=[*inner, b >= 1],
    why="Two rising factorials end to end make one.",
)
split = proof.step(
    "rising-split", Eq(rf(x, b + r), rf(x, r) * rf(x + r, b)), given=[*inner, b >= 1], why="Cut it after r factors."
)
tilted = Beta(x + r, q - r)
series = proof.chain(ratios, given=inner)
series.step(
    "series-moments",
    Sum(Expect(X**b, X, tilted), (b, 1, oo)),
    by=lemma_3_1.proof.at(c=b, e=0),
    why="As in the base case, the terms are Beta moments.",
)
series.step(
    "series-exchange",
    Expect(Sum(X**b, (b, 1, oo)), X, tilted),
    by=axioms.tonelli_expectation,
    why="The terms are positive, so the sum and the mean may change places.",
)
series.step("series-geometric", Expect(X / (1 - X), X, tilted), by=telescoping, why="Sum the geometric series.")
series.step(
    "series", (x + r) / (q - r - 1), by=lemma_3_1.proof.at(c=1, e=-1), why="Lemma 3.1 with c = 1 and e = −1, once more."
)

proof.section("The outermost series")
conclude = proof.step("conclude", proof.claim.formula, by=levels, why="Take j = 1, where no gap has gone before.")
proof.conclude(by=conclude)

proof.section("The base case when α ≤ 0", "The paper leaves out the case of one gap and α ≤ 0.", folded=True)
no_beta = proof.chain(A(j, s), given=[Eq(j, k), s >= 0, x <= 0])
no_beta.step("base-unfold", Sum(T(a[j], s, b), (b, 1, oo)), by=definition, why="Only the innermost series is left.")
no_beta.step(
    "base-telescoped",
    (alpha + d * s) / (a[k] - d),
    by=telescoping,
    why="For x ≤ 0 there is no such Beta variable, but the series telescopes to the same value.",
)
levels.conclude(by=[base, no_beta, level])

b1, b2 = integers("b_1 b_2")
proof.erratum(
    "product-of-sums",
    Eq(
        Sum(T(a[1], 0, b), (b, 1, oo)) * Sum(T(a[2], b1, b2), (b2, 1, oo)),
        rf(alpha / d, k) / Product(margin, (i, 1, k)),
    ),
    given=[*proof.given, Eq(k, 2), b1 >= 1],
    where="The preprint, Lemma 3.3",
    slip="The left side, here for k = 2, is a product of sums, although each factor depends on the earlier gaps.",
    repair="Read the sums as nested, each inside the one before.",
)
proof.erratum(
    "divergent-series",
    proof.claim.formula,
    given=[*domain, alpha > 0, k >= 1, a.in_(Tuples(k, Reals)), ForAll((a[i] >= 1) & Ne(margin, 0), (i, 1, k))],
    expect="undefined",
    where="The preprint, Lemma 3.3",
    slip="Nothing is assumed of the a_i, and the series diverges when they are small.",
    repair="Assume a_i > (k + 1 − i) d, which holds wherever the lemma is used.",
)
proof.erratum(
    "beta-parameter",
    base.steps[0].claim.formula,
    given=[*proof.given, Eq(j, k), s >= k - 1, (k > 1) | Eq(s, 0)],
    expect="undefined",
    where="The preprint, the base case of Lemma 3.3",
    slip="Here j = k. With one block and α ≤ 0, the first parameter of the Beta law is not positive.",
    repair="Sum that series by telescoping, which gives the same value.",
)

if __name__ == "__main__":
    run(__file__)
