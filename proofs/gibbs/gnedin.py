"""Gnedin's model: a finite but random number of species, with a heavy tail."""

from pyverify import run
from pyverify.language import *
from pyverify.proofs.gibbs import number_of_blocks
from pyverify.proofs.gibbs.model import SYMBOLS, C, K, gamma_, k, m, n, partitions, weight

V = Definition(
    "V",
    [n, k],
    factorial(k - 1) * rf(1 - gamma_, k - 1) * rf(gamma_, n - k) / (factorial(n - 1) * rf(1 + gamma_, n - 1)),
)
q = Definition("q", [k], gamma_ * rf(1 - gamma_, k - 1) / factorial(k), shown="q_{k}")
chance = Sum(Indicator(Eq(K, k)) * V(n, K) * weight(C).where(sigma=-1), partitions)
closed_form = binomial(n, k) * rf(1 - gamma_, k - 1) * rf(gamma_, n - k) / rf(1 + gamma_, n - 1)

proof = Proof(
    "gibbs/gnedin",
    name="Gnedin's model",
    title="The number of blocks in Gnedin's model has a closed form, and a limit",
    claim=Eq(chance, closed_form),
    given=[0 < gamma_, gamma_ < 1, 1 <= k, k <= n],
    idea="""At σ = −1 the partitions with k blocks weigh Lah's number, so their chance is a product. As n grows
    it tends to a law q: there are finitely many species. The model is the mixture, over m species with the chance q_m,
    of the partitions that m species with uniform shares give.""",
    source="Gnedin, “A species sampling model with finitely many types” (2010).",
    example={"n": 4, "k": 2, "gamma": "1/2"},
    symbols=number_of_blocks.proof.symbols
    | SYMBOLS
    | {
        "gamma": "the parameter: the chance that there is one species only",
        "V": "the weight of k blocks among n items",
        "q": "the chance that there are k species",
    },
)

proof.section("It is a Gibbs law, with σ = −1")
proof.step("starts-at-one", Eq(V(1, 1), 1), without=[1 <= k, k <= n], why="Every factor is 1.")
proof.step(
    "recursion",
    Eq(V(n, k), (n + k) * V(n + 1, k) + V(n + 1, k + 1)),
    why="The weights (n + k)(n − k + γ) and k(k − γ) add up to n(n + γ).",
)

proof.section("The chance of k blocks")
line = proof.chain(chance)
line.step(
    "same-factor",
    V(n, k) * number_of_blocks.with_k_blocks.where(sigma=-1),
    why="All the partitions with k blocks have the same V.",
)
line.step(
    "lah",
    V(n, k) * binomial(n - 1, k - 1) * factorial(n) / factorial(k),
    by=[number_of_blocks.blocks.at(sigma=-1, n=n, k=k), number_of_blocks.lah_numbers],
    why="Their block weights add up to Lah's number.",
)
line.step("cancel", closed_form, why="The factorials make a binomial coefficient.")
proof.step(
    "limit",
    Eq(Limit(closed_form, n, k), q(k)),
    without=[k <= n],
    why="The powers of n in the binomial coefficient and the rising factorials cancel.",
)

proof.section("It is a mixture over the number of species")
mixture = proof.chain(Sum(q(m) * ff(m, k) / rf(m, n), (m, 1, oo)))
mixture.step(
    "enough-species", Sum(q(m) * ff(m, k) / rf(m, n), (m, k, oo)), why="Fewer than k species give no k blocks."
)
mixture.step("gauss", V(n, k), why="This is Gauss's hypergeometric sum.")
proof.conclude(by=line)

if __name__ == "__main__":
    run(__file__)
