"""A mixture of finite mixtures, with any prior on the number of components, gives a Gibbs law."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.gibbs.model import SYMBOLS, C, K, c, gamma_, k, m, n, partitions, t

(p,) = functions("p")
components = (m, 1, oo)
a_law = [ForAll(p(m) >= 0, components), Eq(Sum(p(m), components), 1)]
V = Definition("V", [n, t], Sum(ff(m, t) / rf(gamma_ * m, n) * p(m), components), shown="V_{n}({t})")
blocks = Product(rf(gamma_, count(C, c)), (c, 1, K))
total = Sum(V(n, K) * blocks, partitions)

proof = Proof(
    "gibbs/finite-mixtures",
    name="Mixtures of finite mixtures",
    title="Any prior on the number of components gives a law of partitions",
    claim=Eq(total, 1),
    given=[gamma_ > 0, *a_law],
    provided=[n >= 1],
    idea="""Draw the number of components m from any law p, and their shares from Dir(γ, …, γ). The coefficient V is the
    mean over m of a bounded ratio, so its series converges. Each term meets a recursion, and so does the series. That
    is the recursion of a Gibbs law with σ = −γ, so the weights add up to 1.""",
    source="Miller and Harrison, “Mixture models with a prior on the number of components” (2018).",
    example={"n": 3, "t": 2, "gamma": 1, "p": Lambda(m, Indicator(Eq(m, 3)))},
    symbols=SYMBOLS
    | {
        "gamma": "the parameter of the symmetric Dirichlet law of the shares",
        "p": "the prior: the chance of m components",
        "t": "a number of blocks",
        "V": "the weight of t blocks among n items",
    },
)

proof.section("The coefficients")
converges = proof.step(
    "converges",
    Defined(V(n, t)),
    given=[0 <= t, t <= n],
    why="The ratio has no higher degree in m above than below, so it is bounded, and the p(m) add up to 1.",
)
proof.rely_on(converges)
recursion = proof.step(
    "recursion",
    Eq(V(n + 1, t + 1), V(n, t) / gamma_ - (n / gamma_ + t) * V(n + 1, t)),
    given=[0 <= t, t <= n],
    why="Term by term, the new factor m − t is (γm + n)/γ less n/γ + t.",
)

proof.section("The weights add up to 1")
every_n = proof.induction(
    "total", Eq(total, 1), given=[n >= 1], over=[n], decreasing=n, why="By induction on the number of items."
)
first = proof.chain(total, given=[Eq(n, 1)])
first.step("one-item", gamma_ * V(1, 1), by=axioms.one_item, why="One item has one partition.")
first.step("prior", 1, why="The factor m/(γm) cancels against γ, and the prior adds up to 1.")
line = proof.chain(total, given=[n >= 2])
line.step(
    "last-item",
    Sum(((n - 1 + gamma_ * K) * V(n, K) + gamma_ * V(n, K + 1)) * blocks, C.in_(Partitions(n - 1))),
    by=axioms.one_more_item.at(f=Lambda(t, rf(gamma_, t)), g=Lambda(k, V(n, k)), p=1, q=gamma_, n=n),
    why="The last item joins one of the blocks of the others, or starts a new one.",
)
line.step("one-fewer", total.where(n=n - 1), by=recursion.at(n=n - 1, t=K), why="Use the recursion.")
line.step("hypothesis", 1, by=every_n.hypothesis, why="This is the induction's hypothesis.")
every_n.conclude(by=[first, line])
proof.conclude(by=every_n)

if __name__ == "__main__":
    run(__file__)
