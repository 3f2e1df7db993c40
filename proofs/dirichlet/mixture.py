"""Neal's third algorithm, the collapsed Gibbs sampler of a mixture, for the last item. It allows a discount too."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import restaurant
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, alpha, c, d, i, j, l, n
from pyverify.proofs.pitman_yor.restaurant import joined, law, parameters

m, g = functions("m g")
x, Z = reals("x Z")
k = block_count(C)

# A set of items is known by one number, whose l-th binary digit says whether it holds item l.
item = Definition("item", [l], 2 ** (l - 1))
block = Definition("block", [C, c], Sum(Indicator(Eq(C[l], c)) * item(l), (l, 1, length(C))), shown="B_{c}({C})")
likelihood = Definition("likelihood", [C], Product(m(block(C, c)), (c, 1, k)), shown="L({C})")
everyone = C.in_(Partitions(n + 1))
evidence = Sum(law(C) * likelihood(C), everyone)
posterior = Definition("posterior", [C], law(C) * likelihood(C) / Z, shown="pi({C})")

# The sampler puts item n + 1 in block j of the others' partition C, or in the new block k + 1.
last = item(n + 1)
gain = Definition("gain", [C, j], If(j <= k, m(block(C, j) + last) / m(block(C, j)), m(last)), shown="G_{j}({C})")
weight = Definition("weight", [C, j], If(j <= k, count(C, j) - d, alpha + k * d) * gain(C, j), shown="w_{j}({C})")
seats, others = (i, 1, k + 1), C.in_(Partitions(n))
marginal, weights = Sum(posterior(append(C, i)), seats), Sum(weight(C, i), seats)
draw = Definition("draw", [C, j], weight(C, j) / weights, shown="Q({j} | {C})")
positive = ForAll(m(x) > 0, x.in_(Reals))
a_seat = [others, 1 <= j, j <= k + 1]

# A law on partitions is known by the means that it gives to all functions g. This is the mean after one draw.
mean_after = Sum(marginal * draw(C, j) * g(joined), (j, 1, k + 1), others)
any_function = ForAll(Defined(g(C)), everyone)
mean_before = Sum(posterior(C) * g(C), everyone)

proof = Proof(
    "dirichlet/mixture",
    name="The mixture's sampler",
    title="Drawing the last item's block, given the others, leaves the posterior unchanged",
    claim=Eq(mean_after, mean_before),
    given=[*parameters, n >= 1, positive, Z > 0],
    provided=[any_function],
    idea="""The data of a block have the likelihood m, so by Bayes' rule the posterior of a partition is proportional
    to its prior times the likelihoods of its blocks. The last item changes each of the two by one factor, and the
    sampler draws its block in proportion to these. It reaches (C, j) only from the partitions (C, i), which differ
    in the last item alone, and together they give it just its own posterior chance. So the mean of any function g
    is the same after the draw as before.""",
    source="Neal, “Markov chain sampling methods for Dirichlet process mixture models” (2000), algorithm 3.",
    example={"n": 3, "C": "1,2,1", "alpha": 1, "d": "1/2", "j": 1, "c": 1, "Z": 1, "m": Lambda(x, 1 + x**2)}
    | {"g": Lambda(C, k)},
    symbols=SYMBOLS
    | {
        "n": "the number of items before the last",
        "j": "the block of the last item: one of the k that the others have, or the new block k + 1",
        "m": "the likelihood of the data in a set of items: any positive function",
        "g": "any function of the partition of all the items",
        "item": "the set of item l alone, as a binary number; disjoint sets are joined by adding them",
        "block": "the set of the items in block c",
        "likelihood": "the likelihood of all the data, given the partition",
        "Z": "the constant that makes the posterior add up to 1; the sampler needs only that it is positive",
        "posterior": "the chance of the partition, given the data",
        "gain": "the factor by which the last item changes the likelihood, if it goes to block j",
        "weight": "the sampler's weight for block j",
        "draw": "the chance that the sampler puts the last item in block j",
    },
)

proof.section("The posterior")
proof.step("evidence", evidence > 0, without=[Z > 0], why="Every partition has a positive prior and likelihood.")
proof.step("proportional", Eq(Sum(posterior(C), everyone), evidence / Z), why="So that sum is the Z that gives a law.")

proof.section("The last item, given the others")
common = law(C) * likelihood(C) / ((alpha + n) * Z)
proof.rely_on(restaurant.one_more)
one_more = proof.chain(posterior(joined), given=a_seat)
one_more.step("bayes", law(joined) * likelihood(joined) / Z, by=definition, why="This is Bayes' rule.")
one_more.step(
    "factors",
    law(C) * restaurant.seat(C, j) * likelihood(C) * gain(C, j) / Z,
    by=lambda: [restaurant.one_more.at(C=C, j=j), any_block.at(C=C, j=j)],
    why="The prior gains the chance of the seat, and the likelihood gains G.",
)
one_more.step("weight", common * weight(C, j), why="Only the sampler's weight depends on j.")
proof.rely_on(proof.step("weights", weights > 0, given=[others], why="Every weight is positive."))
anywhere = proof.step(
    "marginal",
    Eq(marginal, common * weights),
    given=[others],
    by=one_more.at(C=C),
    why="Add up over the last item's blocks.",
)
given_others = proof.chain(posterior(joined) / marginal, given=a_seat)
given_others.step("ratio", common * weight(C, j) / (common * weights), by=[anywhere, one_more], why="Put in both.")
given_others.step("conditional", draw(C, j), why="So the sampler draws from the posterior, given the others.")

proof.section("One draw leaves the posterior unchanged")
line = proof.chain(marginal * draw(C, j), given=a_seat)
line.step("forget", common * weights * draw(C, j), by=anywhere, why="Start from any (C, i), and then draw j.")
line.step("cancel", common * weight(C, j), why="The total weight cancels.")
line.step("unchanged", posterior(joined), by=one_more, why="This is the chance before the draw.")
means = proof.chain(mean_after, given=[any_function])
means.step("each", Sum(posterior(joined) * g(joined), (j, 1, k + 1), others), by=line, why="Each keeps its chance.")
means.step(
    "all",
    mean_before,
    by=axioms.last_item.at(f=Lambda(C, posterior(C) * g(C)), n=n + 1),
    why="Each partition is one (C, j).",
)

proof.section("Bookkeeping: what the last item does to the likelihood", folded=True)
grown_block = block(C, c) + Indicator(Eq(c, j)) * last
grown = proof.step(
    "grown", Eq(block(joined, c), grown_block), given=[others], by=definition, why="Only block j gains the item."
)
unused = proof.step("unused", Eq(block(C, k + 1), 0), given=[others], by=definition, why="The next block is empty.")
old = proof.chain(likelihood(joined), given=[others, 1 <= j, j <= k])
old.step(
    "same-blocks",
    Product(m(grown_block), (c, 1, k)),
    by=[axioms.same_blocks, grown],
    why="Joining a block leaves their number as it is.",
)
old.step("old-block", likelihood(C) * gain(C, j), why="One factor changes.")
new = proof.step(
    "new-block",
    Eq(old.first, old.last),
    given=[others, Eq(j, k + 1)],
    by=[axioms.one_more_block, grown, unused],
    why="A new block brings a new factor.",
)
any_block = proof.step("any-block", Eq(old.first, old.last), given=a_seat, by=[old, new], why="Either way it gains G.")
proof.conclude(by=means)

if __name__ == "__main__":
    run(__file__)
