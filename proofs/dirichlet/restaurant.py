"""The restaurant without a discount gives Ewens' law, and with a dish for each table it is the urn.

The seating rule is that of `pitman_yor.restaurant` at d = 0. Each table then draws a dish from G_0, independently of
the seating and of the other tables. A dish is recorded by its cell, and x lists the cells that the customers get.
"""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.dirichlet import stick_breaking, urn
from pyverify.proofs.dirichlet.model import (
    SYMBOLS,
    alpha,
    cells,
    counts,
    draws,
    j,
    l,
    masses,
    moment,
    n,
    next_draw,
    p,
    setting,
    t,
    urn_law,
    x,
)
from pyverify.proofs.pitman_yor import dirichlet_limit, restaurant
from pyverify.proofs.pitman_yor.lemma_2_3 import k
from pyverify.proofs.pitman_yor.model import SYMBOLS as SEATING_SYMBOLS
from pyverify.proofs.pitman_yor.model import C, c, partition_law, s, sigma

seating = Definition("seating_0", [C], restaurant.seating(C).where(d=0), shown="seating₀({C})")
law = Definition("ewens_law", [C], restaurant.law(C).where(d=0), shown="Ewens({C})")
by_sticks = Definition("by_sticks", [C], partition_law(C).where(d=0), shown="sticks({C})")
seat = Definition("next_seat", [C, s], restaurant.seat(C, s).where(d=0), shown="P₀({s} | {C})")

# A dish in A_j suits table c if nobody there is to get another cell. D_c is the chance that its dish suits it.
customers = (l, 1, length(C))
misfit = Indicator(Eq(C[l], c) & Ne(x[l], j))
misfits = Definition("misfits", [C, c, j], Sum(misfit, customers), shown="w_{c}({j}; {C})")
suits = Definition("suits", [C, c, j], Indicator(Eq(misfits(C, c, j), 0)), shown="u_{c}({j}; {C})")
dish = Definition("dish", [C, c], Sum(p[j] * suits(C, c, j), (j, 1, length(p))), shown="D_{c}({C})")
dishes = Definition("dishes", [C], Product(dish(C, c), (c, 1, k)), shown="D({C})")

# The earlier customers at table s who are to get the same cell as customer t.
is_alike = Indicator(Eq(C[l], s)) * Indicator(Eq(x[l], x[t]))
alike = Definition("alike", [s], Sum(is_alike, customers), shown="a_{s}")


def served(chance: Definition, t: Term) -> Term:
    """The chance that the first t customers get the cells of x, however they sit."""
    return Sum(chance(C) * dishes(C), C.in_(Partitions(t)))


proof = Proof(
    "dirichlet/restaurant",
    name="The restaurant",
    title="The restaurant, with a dish for each table, is the urn",
    claim=Eq(served(seating, n), urn_law(x)),
    given=[*setting, n >= 1, draws],
    idea="""With no discount, the seating rule gives Ewens' law. Now let each table draw one dish from the base
    measure, for all who sit there; D(C) is the chance that these put every customer in the cell that x names. To join
    a table in proportion to its size is to copy the dish of an earlier customer chosen at random, and to open a table
    is to draw a new dish. That is the urn's rule, so summed over the seatings the dishes have the urn's law.""",
    source="This restates a remark in a tutorial on the Dirichlet process (Vryniotis, 2014), and is not a quotation.",
    example={"alpha": 2, "p": "1/3,2/3", "x": "1,1,2,1", "C": "1,1,2", "t": 4, "s": 1, "c": 2, "j": 1, "l": 1},
    symbols=SEATING_SYMBOLS
    | SYMBOLS
    | {
        "seating_0": "the chance of the seating C, with no discount",
        "ewens_law": "Ewens' law",
        "by_sticks": "the chance that the stick gives C, with no discount",
        "next_seat": "the chance that the next customer sits at table s, with no discount",
        "misfits": "how many at table c a dish in A_j would not suit",
        "suits": "1 if a dish in A_j suits everyone at table c, and otherwise 0",
        "dish": "the chance that the dish of table c suits everyone there",
        "dishes": "the chance that every dish suits its table",
        "alike": "how many at table s are to get the same cell as customer t",
        "numbers_law": "the chance of a sequence of table numbers",
    },
)

proof.section("The seating")
no_dishes, a_partition, any_order = [*masses, draws], C.in_(Partitions(n)), sigma.in_(Permutations(n))
gives_ewens = proof.step(
    "ewens",
    Eq(seating(C), dirichlet_limit.ewens),
    given=[a_partition],
    without=no_dishes,
    by=[restaurant.proof.at(d=0), dirichlet_limit.proof],
    why="The seating rule gives Ewens' law.",
)
proof.step(
    "exchangeable",
    Eq(seating(restaurant.reordered), seating(C)),
    given=[a_partition, any_order],
    without=no_dishes,
    by=restaurant.exchangeable.at(d=0),
    why="The partition is exchangeable: its chance does not depend on the order of arrival.",
)

proof.section(
    "Bookkeeping: one more customer",
    "What customer t, at table s, does to the dishes of the others, who sit as in C.",
    folded=True,
)
before = C.in_(Partitions(t - 1))
seated, joined, opened = [2 <= t, t <= n, before], append(C, s), append(C, k + 1)
one_misfit = proof.step(
    "one-more",
    Eq(misfits(joined, c, j), misfits(C, c, j) + Indicator(Eq(c, s) & Ne(j, x[t]))),
    given=seated,
    without=setting,
    by=definition,
    why="Here w_c(j; C) counts those at table c whom a dish in A_j would not suit. Customer t may add one.",
)
other_tables = proof.step(
    "other-tables",
    Eq(dish(joined, c), dish(C, c)),
    given=[*seated, Ne(c, s)],
    by=one_misfit,
    why="So the chance D_c that a table's dish suits everyone there stays the same at the other tables.",
)
own_table = proof.chain(dish(joined, s), given=seated)
only_one = own_table.step(
    "own-table",
    Sum(Indicator(Eq(j, x[t])) * p[j] * suits(C, s, j), cells),
    by=one_misfit,
    why="At table s only one cell can still suit everyone.",
)
own_table.step("own-dish", p[x[t]] * suits(C, s, x[t]), why="Only that cell is left of the sum.")

nobody = proof.step(
    "nobody", Eq(misfits(C, k + 1, j), 0), given=seated, without=setting, by=definition, why="The next table is empty."
)
new_table = proof.chain(dishes(opened), given=seated)
new_table.step(
    "new-table",
    Product(dish(opened, c), (c, 1, k)) * dish(opened, k + 1),
    by=restaurant.more_tables.at(C=C, j=k + 1, n=t - 1),
    why="A new table brings one more dish.",
)
new_table.step(
    "new-dish",
    dishes(C) * p[x[t]],
    by=[own_table.at(s=k + 1), other_tables.at(s=k + 1), nobody],
    why="To open it is to draw a new dish from the base measure.",
)

any_misfit = proof.step(
    "any-misfit",
    misfits(C, c, j) >= misfit,
    given=[*seated, 1 <= l, l <= t - 1],
    without=setting,
    by=axioms.term_bound.at(f=Lambda(l, misfit), low=1, high=t - 1, t=l),
    why="One customer is enough to rule a dish out.",
)
all_or_none = proof.step(
    "all-or-none",
    Eq(alike(s) * suits(C, s, j), count(C, s) * Indicator(Eq(j, x[t])) * suits(C, s, j)),
    given=seated,
    without=setting,
    by=any_misfit,
    why="So if a dish suits table s, the a_s customers there with the cell of customer t are all of them or none.",
)
copying = proof.chain(alike(s) * dish(C, s), given=seated)
copying.step(
    "each-dish",
    Sum(p[j] * (alike(s) * suits(C, s, j)), cells),
    by=definition,
    why="Write out the chance of the dish, cell by cell.",
)
copying.step(
    "same-dish",
    count(C, s) * dish(joined, s),
    by=[all_or_none.at(t=t), only_one],
    why="Only the cell of customer t counts.",
)


def elsewhere(C: Term) -> Term:
    return Product(dish(C, c), (c, 1, s - 1)) * Product(dish(C, c), (c, s + 1, k))


old_table = proof.chain(count(C, s) * dishes(joined), given=[*seated, 1 <= s, s <= k])
old_table.step(
    "old-table",
    count(C, s) * Product(dish(joined, c), (c, 1, k)),
    by=restaurant.same_tables.at(C=C, j=s, n=t - 1),
    why="Joining a table leaves their number as it is.",
)
old_table.step("apart", copying.last * elsewhere(joined), why="Set table s apart from the others.")
old_table.step(
    "shared", copying.first * elsewhere(C), by=[other_tables, copying], why="The other tables are as they were."
)
old_table.step(
    "old-dish",
    alike(s) * dishes(C),
    why="To join a table with the weight of its size is to copy any one of its customers.",
)

everyone = proof.chain(Sum(alike(s), (s, 1, k)), given=seated, without=setting)
everyone.step(
    "by-customer", Sum(Sum(is_alike, (s, 1, k)), customers), by=definition, why="Count by customer instead of by table."
)
everyone.step("everyone", urn.so_far(x[t], t - 1), why="Every earlier customer sits at one table.")

proof.section("One more customer is one more draw from the urn")
any_table = proof.chain(Sum(seat(C, s) * dishes(joined), (s, 1, k + 1)), given=seated)
any_table.step(
    "seats",
    (Sum(old_table.first, (s, 1, k)) + alpha * new_table.first) / (alpha + t - 1),
    by=definition,
    why="Customer t joins a table or opens one.",
)
any_table.step(
    "dishes",
    dishes(C) * (everyone.first + alpha * p[x[t]]) / (alpha + t - 1),
    by=[old_table, new_table],
    why="Joining copies a dish, and opening draws a new one.",
)
any_table.step(
    "as-the-urn",
    dishes(C) * next_draw(x, t, x[t]),
    by=[everyone, urn.rule],
    why="However the others sit, that is the urn's next draw.",
)

proof.section("All the customers")
arrivals = proof.induction(
    "arrivals",
    Eq(served(law, t), urn.drawn(t)),
    given=[1 <= t, t <= n],
    over=[t],
    decreasing=t,
    why="By induction on the number of customers.",
)
first = proof.step(
    "first-customer",
    arrivals.claim.formula,
    given=[Eq(t, 1)],
    by=axioms.one_item,
    why="The first customer draws a dish from the base measure.",
)
line = proof.chain(served(law, t), given=[2 <= t, t <= n])
line.step(
    "last-customer",
    Sum(law(joined) * dishes(joined), (s, 1, k + 1), before),
    by=axioms.last_item,
    why="Sort the seatings by how the first t − 1 customers sit.",
)
line.step(
    "last-seat",
    Sum(law(C) * any_table.first, before),
    by=restaurant.one_more.at(d=0, C=C, n=t - 1),
    why="One more customer multiplies Ewens' law by the chance of that seat.",
)
line.step(
    "last-dish",
    served(law, t - 1) * next_draw(x, t, x[t]),
    by=any_table,
    why="The last customer's dish is the urn's next draw.",
)
line.step(
    "hypothesis", urn.drawn(t), by=arrivals.hypothesis, why="The induction's hypothesis covers the earlier customers."
)
arrivals.conclude(by=[first, line])
as_urn = proof.step(
    "all-customers",
    proof.claim.formula,
    by=[restaurant.arrivals.at(d=0), arrivals.at(t=n)],
    why="Put in Ewens' law for the seating.",
)
proof.step(
    "all-agree",
    Eq(served(by_sticks, n), moment(counts(x))),
    by=[stick_breaking.proof, gives_ewens, as_urn, urn.proof],
    why="So listing every draw's piece of the stick, with a point from G₀ on each piece, gives the moments μ as well.",
)
proof.conclude(by=as_urn)

# Tables are numbered as they open, so the restaurant gives no other sequence of table numbers than a partition's own.
numbers_law = Definition("numbers_law", [C], If(C.in_(Partitions(length(C))), seating(C), 0), shown="Q({C})")
proof.erratum(
    "labels-exchangeable",
    Eq(numbers_law(restaurant.shuffled), numbers_law(C)),
    given=[alpha > 0, n >= 1, a_partition, any_order],
    where="The tutorial, on the Chinese restaurant",
    slip="The table numbers are taken to be exchangeable, although the first customer always sits at table 1.",
    repair="It is the partition that is exchangeable, and so are the dishes.",
)

if __name__ == "__main__":
    run(__file__)
