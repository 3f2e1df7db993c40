"""The restaurant's seating rule gives the law of Theorem 2.1."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.language.substitution import replace
from pyverify.proofs.pitman_yor.lemma_2_3 import k, sizes
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, alpha, c, d, j, l, n, sigma, t
from pyverify.proofs.pitman_yor.theorem_2_1 import common_form

parameters = [0 <= d, d < 1, alpha > -d]
law = Definition("law", [C], replace(common_form, k, block_count(C)).where(n=length(C)), shown="p({C})")

# The next customer joins table j, or opens table k + 1. The first customer has no choice.
seat = Definition(
    "seat", [C, j], If(j <= k, count(C, j) - d, alpha + k * d) / (alpha + length(C)), shown="P({j} | {C})"
)
earlier, last = head_of(C, length(C) - 1), C[length(C)]
seating = Definition("seating", [C], lambda seating: If(length(C) <= 1, 1, seating(earlier) * seat(earlier, last)))

proof = Proof(
    "pitman-yor/restaurant",
    name="The seating rule",
    title="Seating customers one by one gives the same law",
    claim=Eq(seating(C), common_form),
    given=[*parameters, n >= 1, C.in_(Partitions(n))],
    idea="""One more customer changes the law of Theorem 2.1 by a single factor: a block grows by one, or a new block
    opens. Those factors are the chances in the restaurant's seating rule, so multiplying them along the arrivals
    rebuilds the law. As the law sees only the sizes of the blocks, the order of arrival does not matter.""",
    example={"sizes": "3,1,2", "alpha": 1, "d": "1/2", "j": 1, "c": 1, "sigma": "6,2,4,1,3,5"},
    symbols=SYMBOLS
    | {"sigma": "an order of arrival", "shuffled": "the tables of the customers, in the order σ", "h": "any function"},
)

proof.section("Bookkeeping: one more customer, at table j", folded=True)
joined = append(C, j)
at_a_table, at_a_new_table = [1 <= j, j <= k], [Eq(j, k + 1)]
grown = proof.step(
    "grown",
    Eq(count(joined, c), count(C, c) + Indicator(Eq(c, j))),
    without=parameters,
    by=definition,
    why="Only the table that is joined grows.",
)
same_tables = proof.step(
    "same-tables",
    Eq(largest(joined), k),
    given=at_a_table,
    without=parameters,
    by=axioms.same_blocks,
    why="Joining a table leaves their number as it is.",
)
more_tables = proof.step(
    "more-tables",
    Eq(largest(joined), k + 1),
    given=at_a_new_table,
    without=parameters,
    by=axioms.one_more_block,
    why="Opening a table adds one to it.",
)
unused = proof.step("unused", Eq(count(C, k + 1), 0), without=parameters, by=definition, why="The next table is empty.")

proof.section("One more customer changes the law by one factor")
old_table = proof.step(
    "old-table",
    Eq(law(joined), law(C) * (sizes[j] - d) / (alpha + n)),
    given=at_a_table,
    by=[same_tables, grown],
    why="The rising factorial of block j gains the factor n_j − d, and the denominator gains α + n.",
)
new_table = proof.step(
    "new-table",
    Eq(law(joined), law(C) * (alpha + k * d) / (alpha + n)),
    given=at_a_new_table,
    by=[more_tables, grown, unused],
    why="A block of one has the factor 1, and the prefactor gains α + kd.",
)
one_more = proof.step(
    "one-more",
    Eq(law(joined), law(C) * seat(C, j)),
    given=[1 <= j, j <= k + 1],
    by=[old_table, new_table],
    why="Either way the law is multiplied by the chance of that seat.",
)

proof.section("Multiplying along the arrivals")
arrivals = proof.induction(
    "arrivals", Eq(seating(C), law(C)), over=[C, n], decreasing=n, why="By induction on the number of customers."
)
first = proof.step(
    "first-customer", Eq(seating(C), law(C)), given=[Eq(n, 1)], by=definition, why="The first customer has no choice."
)
before = head_of(C, n - 1)
is_partition = axioms.earlier_items.at(C=C, n=n)
later = proof.chain(seating(C), given=[n >= 2])
later.step("last-customer", seating(before) * seat(before, C[n]), by=definition, why="Seat the last customer last.")
later.step(
    "hypothesis",
    law(before) * seat(before, C[n]),
    by=[arrivals.hypothesis, is_partition],
    why="The induction's hypothesis covers the earlier customers.",
)
later.step(
    "seated",
    law(append(before, C[n])),
    by=[one_more, is_partition],
    why="One more customer multiplies the law by the chance of that seat.",
)
later.step(
    "rejoined",
    law(C),
    by=[axioms.last_entry.at(z=C, n=n), is_partition],
    why="The earlier customers and the last one make up C.",
)
arrivals.conclude(by=[first, later])

proof.section("The addition rule")
all_seated = proof.step(
    "all-seated",
    Eq(Sum(count(C, j), (j, 1, k)), n),
    without=parameters,
    by=axioms.all_blocks,
    why="Every customer sits at one table.",
)
addition = proof.chain(Sum(law(joined), (j, 1, k + 1)))
addition.step(
    "next-seat",
    law(C) * Sum(seat(C, j), (j, 1, k + 1)),
    by=one_more,
    why="Each term is the law times the chance of a seat.",
)
addition.step(
    "seats",
    law(C) * (Sum(count(C, j), (j, 1, k)) - k * d + alpha + k * d) / (alpha + n),
    by=definition,
    why="Add up the weights of the old tables and the new one.",
)
addition.step("addition-rule", law(C), by=all_seated, why="The next customer sits somewhere.")

proof.section("The order of arrival does not matter")
shuffled = Definition("shuffled", [C, sigma], Tuple(C[sigma[l]], l, length(C)), shown="{C}∘{sigma}")(C, sigma)
reordered, any_order = partition_of(shuffled), [sigma.in_(Permutations(n))]
same_counts = proof.step(
    "same-counts",
    Eq(count(shuffled, c), count(C, c)),
    given=any_order,
    without=parameters,
    by=axioms.reorder_sum.at(f=Lambda(l, Indicator(Eq(C[l], c))), sigma=sigma, k=n),
    why="The same customers sit at each table.",
)
same_last = proof.step(
    "same-last-table",
    Eq(largest(shuffled), k),
    given=any_order,
    without=parameters,
    by=axioms.largest_entry.at(z=shuffled, t=position(sigma, position(C, k))),
    why="The same tables are in use.",
)
(h,) = functions("h")
over_blocks = Product(h(sizes[c]), (c, 1, k))
same_blocks = proof.step(
    "same-blocks",
    Eq(over_blocks.where(C=reordered), over_blocks),
    given=[*any_order, ForAll(Defined(h(t)), (t, 1, oo))],
    without=parameters,
    by=[axioms.occupied_labels.at(f=Lambda(t, If(t >= 1, h(t), 1)), z=shuffled), same_last, same_counts],
    why="So any product over the block sizes is unchanged.",
)
counted = proof.chain(largest(reordered), given=any_order, without=parameters)
counted.step("doubling", log(Product(2, (c, 1, largest(reordered)))) / log(2), why="Even the number of blocks is one.")
counted.step("same-number", k, by=same_blocks.at(h=Lambda(t, 2), sigma=sigma), why="So it is unchanged too.")
exchangeable = proof.step(
    "any-order",
    Eq(seating(reordered), seating(C)),
    given=any_order,
    by=[arrivals, same_blocks.at(h=Lambda(t, rf(1 - d, t - 1)), sigma=sigma), counted],
    why="The order of arrival does not matter.",
)
proof.conclude(by=arrivals)

if __name__ == "__main__":
    run(__file__)
