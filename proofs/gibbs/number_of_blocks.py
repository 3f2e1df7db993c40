"""The partitions with k blocks weigh a generalised Stirling number, which has an explicit formula."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.gibbs.model import SYMBOLS, C, K, block_weight, j, k, n, partitions, sigma, weight

S = Definition("S", [n, k], axioms.generalised_stirling(1, -sigma, n, k))
A = Definition("A", [n, k], Sum((-1) ** j * binomial(k, j) * rf(-j * sigma, n), (j, 0, k)))
with_k_blocks = Sum(Indicator(Eq(K, k)) * weight(C), partitions)

proof = Proof(
    "gibbs/number-of-blocks",
    name="The number of blocks",
    title="The partitions with k blocks weigh a generalised Stirling number",
    claim=Eq(with_k_blocks, S(n, k)),
    given=[n >= 0, k >= 0],
    provided=[n >= 1],
    idea="""One more item leaves k blocks if it joins one of k, with weight n − kσ, or starts the k-th. That is the
    recursion of S. An alternating sum of rising factorials meets the same recursion, which gives a formula for S.""",
    source="Gnedin and Pitman, “Exchangeable Gibbs partitions and Stirling triangles” (2006).",
    example={"n": 4, "k": 2, "sigma": "1/2"},
    symbols=SYMBOLS
    | {
        "S": "the generalised Stirling number",
        "A": "the alternating sum in the formula for S",
        "generalised_stirling": "the triangle in which an item joins k blocks of n items with weight pn + qk",
    },
)

proof.section("The triangle")
blocks = proof.step(
    "k-blocks",
    proof.claim.formula,
    given=[n >= 1],
    by=axioms.k_blocks.at(f=block_weight, p=1, q=-sigma, n=n, k=k),
    why="One more item multiplies the weight of a block of t by t − σ.",
)
recursion = proof.step(
    "recursion",
    Eq(S(n + 1, k), (n - k * sigma) * S(n, k) + S(n, k - 1)),
    given=[k >= 1],
    by=definition,
    why="The last item joins one of k blocks, or starts the k-th.",
)
proof.step(
    "stirling",
    Eq(S(n, k).where(sigma=0), stirling1(n, k)),
    by=axioms.first_kind,
    why="At σ = 0 this is the recursion of Stirling's numbers of the first kind.",
)
lah_numbers = proof.step(
    "lah",
    Eq(S(n, k).where(sigma=-1), binomial(n - 1, k - 1) * factorial(n) / factorial(k)),
    given=[n >= 1, k >= 1],
    by=axioms.lah_numbers,
    why="At σ = −1 it is that of Lah's numbers.",
)

proof.section("The explicit formula")
scaled = Eq(sigma**k * factorial(k) * S(n, k), A(n, k))
rows = proof.induction("rows", scaled, over=[n, k], decreasing=n, why="By induction on n.")
no_items = proof.step("no-items", scaled, given=[Eq(n, 0)], by=definition, why="The sum is (1 − 1) to the power k.")
no_blocks = proof.step("no-blocks", scaled, given=[n >= 1, Eq(k, 0)], by=definition, why="Both sides are 0.")
line = proof.chain(scaled.parts[0], given=[n >= 1, k >= 1])
line.step(
    "unfold",
    sigma**k * factorial(k) * ((n - 1 - k * sigma) * S(n - 1, k) + S(n - 1, k - 1)),
    by=recursion.at(n=n - 1, k=k),
    why="Use the recursion.",
)
line.step(
    "hypothesis",
    (n - 1 - k * sigma) * A(n - 1, k) + k * sigma * A(n - 1, k - 1),
    by=[rows.hypothesis.at(n=n - 1, k=k), rows.hypothesis.at(n=n - 1, k=k - 1)],
    why="The induction's hypothesis gives the row above.",
)
line.step("last-factor", A(n, k), why="Term by term, n − 1 − kσ and (k − j)σ add up to the last factor, n − 1 − jσ.")
rows.conclude(by=[no_items, no_blocks, line])
proof.step(
    "formula",
    Eq(S(n, k), A(n, k) / (sigma**k * factorial(k))),
    given=[Ne(sigma, 0)],
    by=rows,
    why="If σ is not 0, divide by the factor in front.",
)
proof.conclude(by=blocks)

if __name__ == "__main__":
    run(__file__)
