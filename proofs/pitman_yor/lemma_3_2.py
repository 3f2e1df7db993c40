"""Lemma 3.2: a sum over the orders of the blocks, by drawing them from an urn."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor.model import SYMBOLS, c, d, i, j, k, remaining, sigma, sizes, t

orders = sigma.in_(Permutations(k))
n = Definition("n", [], Sum(sizes[c], (c, 1, k)))()
left = remaining(sizes, sigma, i) - (k - i + 1) * d
order_sum = Sum(Product(1 / left, (i, 1, k)), orders)

# Ball c has size n_c - d. Draw i picks among the balls still in the urn, in proportion to their sizes.
draw = Definition(
    "draw",
    [sizes, sigma, i],
    (sizes[sigma[i]] - d) / Sum(sizes[sigma[t]] - d, (t, i, length(sigma))),
    shown="p_{i}({sigma})",
)
p = Definition("p", [sizes, sigma], Product(draw(sizes, sigma, i), (i, 1, length(sigma))), shown="p({sigma}; {sizes})")

proof = Proof(
    "pitman-yor/lemma-3.2",
    name="Lemma 3.2",
    title="A sum over the orders of the blocks",
    claim=Eq(order_sum, 1 / Product(sizes[i] - d, (i, 1, k))),
    given=[sizes.in_(Tuples(k, Naturals)), 0 <= d, d < 1],
    idea="""Put k balls of sizes n_i − d in an urn and take them out one at a time, each with a chance proportional
    to its size. They must come out in some order, so the chances of all the orders add up to 1. Every order has the
    same numerators, and dividing by them leaves the lemma.""",
    example={"sizes": "3,1,2", "d": "1/2", "sigma": "2,3,1", "i": 2, "j": 2},
    symbols=SYMBOLS | {"draw": "the chance of draw i, given the earlier ones", "p": "the chance of the order σ"},
)

proof.section("The paper's argument")
one_draw = proof.chain(draw(sizes, sigma, i), given=[orders, 1 <= i, i <= k])
one_draw.step(
    "draw",
    (sizes[sigma[i]] - d) / (n - Sum(sizes[sigma[t]], (t, 1, i - 1)) - (k - i + 1) * d),
    by=lambda: not_drawn,
    why="Before draw i the urn holds k − i + 1 balls, each short of its block by d.",
)
one_draw.step(
    "draw-remaining",
    (sizes[sigma[i]] - d) / left,
    by=lambda: not_drawn,
    why="The items still in the urn number a_i(σ).",
)

one_order = proof.step(
    "chain",
    Eq(p(sizes, sigma), Product((sizes[sigma[i]] - d) / left, (i, 1, k))),
    given=[orders],
    by=[definition, one_draw],
    why="The chance of an order is the product of its draws: the paper's (4).",
)

total = proof.induction(
    "total",
    Eq(Sum(p(sizes, sigma), orders), 1),
    over=[sizes, k],
    decreasing=k,
    why="The balls come out in some order: by induction on their number.",
)

numerators = proof.step(
    "numerators",
    Eq(Product(sizes[sigma[i]] - d, (i, 1, k)), Product(sizes[i] - d, (i, 1, k))),
    given=[orders],
    by=axioms.reorder_product.at(f=Lambda(c, sizes[c] - d), sigma=sigma),
    why="The numerators are the same in every order.",
)
line = proof.chain(order_sum)
line.step(
    "common-factor",
    Sum(p(sizes, sigma), orders) / Product(sizes[i] - d, (i, 1, k)),
    by=[one_order, numerators.at(sigma=sigma)],
    why="Each term is the chance of its order, without the numerators.",
)
line.step("divide", 1 / Product(sizes[i] - d, (i, 1, k)), by=total, why="Those chances add up to 1.")

proof.section("Why the chances add up to 1", "The cases of the induction in the step total.", folded=True)
full_urn = Sum(sizes[c] - d, (c, 1, k))
later_draws = Product(draw(sizes, sigma, i), (i, 2, k))
all_orders = proof.chain(Sum(p(sizes, sigma), orders), given=[k >= 1])
all_orders.step(
    "first-draw",
    Sum((sizes[sigma[1]] - d) / full_urn * later_draws, orders),
    by=axioms.reorder_sum.at(f=Lambda(c, sizes[c] - d), sigma=sigma),
    why="The first draw is from the full urn.",
)
all_orders.step(
    "smaller-urn",
    Sum((sizes[j] - d) / full_urn * Sum(p(without(sizes, j), sigma), sigma.in_(Permutations(k - 1))), (j, 1, k)),
    by=axioms.first_element,
    why="Once ball j is out, the other draws empty an urn of k − 1 balls.",
)
all_orders.step(
    "smaller-total",
    Sum((sizes[j] - d) / full_urn, (j, 1, k)),
    by=total.hypothesis,
    why="By the induction's hypothesis, the orders of the smaller urn have chance 1 in all.",
)
all_orders.step("first-total", 1, why="The chances of the first draw add up to 1.")
empty_urn = proof.step(
    "empty-urn",
    Eq(Sum(p(sizes, sigma), orders), 1),
    given=[Eq(k, 0)],
    by=axioms.empty_permutation,
    why="An empty urn has one order, with no draws.",
)
total.conclude(by=[empty_urn, all_orders])

proof.section("Bookkeeping: the items left in the urn", folded=True)
same_items = proof.step(
    "same-items",
    Eq(n, Sum(sizes[sigma[t]], (t, 1, k))),
    given=[orders],
    by=axioms.reorder_sum.at(f=Lambda(c, sizes[c]), sigma=sigma),
    why="The blocks hold n items in any order.",
)
not_drawn = proof.step(
    "not-drawn",
    Eq(n - Sum(sizes[sigma[t]], (t, 1, i - 1)), remaining(sizes, sigma, i)),
    given=[orders, 1 <= i, i <= k],
    by=same_items.at(sigma=sigma),
    why="The items that are not yet drawn are those of the later blocks.",
)
proof.conclude(by=line)

if __name__ == "__main__":
    run(__file__)
