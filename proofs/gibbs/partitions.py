"""Any weights V that meet Gnedin and Pitman's recursion give a law of partitions."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.gibbs.model import SYMBOLS, C, K, block_weight, j, k, m, n, partitions, sigma, weight

(V,) = functions("V")
(alpha,) = reals("alpha")
recursion = Eq(V(m, k), (m - k * sigma) * V(m + 1, k) + V(m + 1, k + 1))
gibbs = [Eq(V(1, 1), 1), ForAll(recursion, (k, 1, m), (m, 1, oo))]
total = Sum(V(n, K) * weight(C), partitions)

proof = Proof(
    "gibbs/partitions",
    name="Gibbs partitions",
    title="Any weights that meet the recursion add up to 1",
    claim=Eq(total, 1),
    given=[sigma < 1, n >= 1, *gibbs],
    idea="""The last item joins a block of t items, which multiplies the weight by t − σ, or starts a block of its own.
    The recursion says that these choices share out the weight of the partition of the others. So the total does not
    change with n, and for one item it is 1.""",
    source="Gnedin and Pitman, “Exchangeable Gibbs partitions and Stirling triangles” (2006).",
    example={"n": 3, "k": 2, "sigma": "1/2", "alpha": 1, "V": Lambda((m, k), sigma ** (k - 1) * gamma(k) / gamma(m))},
    symbols=SYMBOLS
    | {
        "V": "the weight of k blocks among n items: any function that meets the recursion",
        "m": "a number of items",
        "alpha": "the concentration",
        "pitman_yor": "the V of the Pitman–Yor process",
    },
)

proof.section("The total does not change with n")
every_n = proof.induction("total", Eq(total, 1), over=[n], decreasing=n, why="By induction on the number of items.")
first = proof.step("one-item", Eq(total, 1), given=[Eq(n, 1)], by=axioms.one_item, why="One item has the weight 1.")
line = proof.chain(total, given=[n >= 2])
line.step(
    "last-item",
    Sum(((n - 1 - K * sigma) * V(n, K) + V(n, K + 1)) * weight(C), C.in_(Partitions(n - 1))),
    by=axioms.one_more_item.at(f=block_weight, g=Lambda(k, V(n, k)), p=1, q=-sigma, n=n),
    why="The last item joins one of the blocks of the others, or starts a new one.",
)
line.step("recursion", total.where(n=n - 1), why="The bracket is the right side of the recursion.")
line.step("hypothesis", 1, by=every_n.hypothesis, why="This is the induction's hypothesis.")
every_n.conclude(by=[first, line])

proof.section("Pitman and Yor's weights are one example")
new_blocks = Product(alpha + j * sigma, (j, 1, k - 1))
pitman_yor = Definition("pitman_yor", [n, k], new_blocks / rf(alpha + 1, n - 1), shown="V^{PY}({n}, {k})")
example = Lambda((n, k), pitman_yor(n, k))
proof.step(
    "starts-at-one",
    Eq(pitman_yor(1, 1), 1),
    without=proof.given,
    why="Both products are empty.",
)
proof.step(
    "pitman-yor",
    recursion.where(V=example, m=n),
    given=[alpha > -sigma, 1 <= k, k <= n],
    without=gibbs,
    why="The weights n − kσ and α + kσ add up to α + n, which is the next factor of the denominator.",
)
proof.conclude(by=every_n)

if __name__ == "__main__":
    run(__file__)
