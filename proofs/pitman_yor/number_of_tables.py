"""The number of tables, K_n: its law, its mean, and how the mean grows."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import normalisation, restaurant
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, alpha, d, i, j, k, n, t
from pyverify.proofs.pitman_yor.restaurant import law, parameters

K = Definition("K", [], largest(C))()
partitions = C.in_(Partitions(n))
chance = Definition("chance", [n, k], Sum(law(C) * Indicator(Eq(K, k)), partitions), shown="P(K_{n} = {k})")
mean = Definition("mean", [n], Sum(law(C) * K, partitions), shown="E K_{n}")

# Generalised Stirling numbers: the sum, over the partitions of n items into k blocks, of ∏ (1 − d)_(n_c − 1).
stirling = Definition(
    "S",
    [n, k],
    lambda S: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), S(n - 1, k - 1) + (n - 1 - k * d) * S(n - 1, k)),
)
tables_law = Product(alpha + i * d, (i, 1, k - 1)) / rf(alpha + 1, n - 1) * stirling(n, k)
discounted_mean = rf(alpha + d, n) / (d * rf(alpha + 1, n - 1)) - alpha / d
undiscounted_mean = Sum(alpha / (alpha + i), (i, 0, n - 1))
tables_mean = If(d > 0, discounted_mean, undiscounted_mean)

proof = Proof(
    "pitman-yor/number-of-tables",
    name="The number of tables",
    title="The law and the growth of the number of tables",
    claim=Eq(chance(n, k), tables_law),
    given=[*parameters, n >= 1],
    provided=[k >= 0],
    idea="""Whether the next customer opens a table depends only on how many tables there are, so their number is a
    Markov chain. Its one-step recursion is that of the generalised Stirling numbers, which gives its law. The mean
    obeys a linear recursion, whose solution is a ratio of rising factorials and grows like n to the power d.""",
    example={"n": 5, "k": 2, "alpha": 1, "d": "1/2"},
    symbols=SYMBOLS
    | {
        "k": "a possible number of tables",
        "K": "the number of tables of C",
        "chance": "the chance that n customers use k tables",
        "mean": "the mean number of tables that n customers use",
        "S": "a generalised Stirling number",
        "h": "any function",
    },
)

proof.section(
    "The number of tables is a Markov chain",
    "For any function h of it, we write the mean after n customers in terms of the first n − 1.",
)
(h,) = functions("h")
stay, open_a_table = (n - 1 - K * d) / (alpha + n - 1), (alpha + K * d) / (alpha + n - 1)
smaller = C.in_(Partitions(n - 1))
any_h = [n >= 2, ForAll(Defined(h(t)), (t, 0, oo))]
one_seat = proof.chain(Sum(law(append(C, j)) * h(largest(append(C, j))), (j, 1, K + 1)), given=[*any_h, smaller])
one_seat.step(
    "old-or-new",
    Sum(law(append(C, j)) * h(K), (j, 1, K)) + law(append(C, K + 1)) * h(K + 1),
    by=[restaurant.same_tables, restaurant.more_tables],
    why="Only a new table changes their number.",
)
one_seat.step(
    "seats",
    law(C) * (h(K) * (Sum(count(C, j), (j, 1, K)) - K * d) / (alpha + n - 1) + h(K + 1) * open_a_table),
    by=restaurant.one_more,
    why="Put in the chance of each seat.",
)
one_seat.step(
    "transition",
    law(C) * (h(K) * stay + h(K + 1) * open_a_table),
    by=restaurant.all_seated,
    why="The tables hold n − 1 customers in all.",
)
markov = proof.step(
    "markov",
    Eq(Sum(law(C) * h(K), partitions), Sum(one_seat.last, smaller)),
    given=any_h,
    by=[axioms.last_item, one_seat.at(h=h, n=n)],
    why="Sum over the seat of the last customer.",
)

proof.section("Its law")
counts = proof.induction(
    "law", Eq(chance(n, k), tables_law), given=[k >= 0], over=[n, k], decreasing=n, why="By induction on n."
)
first = proof.step(
    "first-customer",
    counts.claim.formula,
    given=[Eq(n, 1), k >= 1],
    by=[definition, axioms.one_item],
    why="One customer uses one table.",
)
no_table = proof.step("no-table", counts.claim.formula, given=[Eq(k, 0)], by=definition, why="Someone sits somewhere.")
same_number = Product(alpha + i * d, (i, 1, k - 1)) / rf(alpha + 1, n - 2) * stirling(n - 1, k)
one_fewer = Product(alpha + i * d, (i, 1, k - 2)) / rf(alpha + 1, n - 2) * stirling(n - 1, k - 1)
line = proof.chain(chance(n, k), given=[n >= 2, k >= 1])
line.step(
    "recursion",
    (chance(n - 1, k) * (n - 1 - k * d) + chance(n - 1, k - 1) * (alpha + (k - 1) * d)) / (alpha + n - 1),
    by=markov.at(h=Lambda(t, Indicator(Eq(t, k))), n=n),
    why="There were k tables and the last customer joined one, or k − 1 and they opened another.",
)
line.step(
    "hypothesis",
    (same_number * (n - 1 - k * d) + one_fewer * (alpha + (k - 1) * d)) / (alpha + n - 1),
    by=counts.hypothesis,
    why="The induction's hypothesis gives both chances.",
)
line.step("stirling", tables_law, by=[definition, counts.hypothesis], why="This is the recursion that defines S.")
counts.conclude(by=[no_table, first, line])

proof.section("Its mean")
means = proof.induction(
    "mean", Eq(mean(n), discounted_mean), given=[d > 0], over=[n], decreasing=n, why="The formula solves the recursion."
)
mean_first = proof.step(
    "mean-first", Eq(mean(n), 1), given=[Eq(n, 1)], by=axioms.one_item, why="One customer uses one table."
)
mean_next = proof.chain(mean(n), given=[n >= 2])
mean_next.step(
    "mean-markov",
    mean(n - 1) * (1 + d / (alpha + n - 1)) + alpha / (alpha + n - 1) * Sum(law(C), smaller),
    by=markov.at(h=Lambda(t, t), n=n),
    why="The chance of a new table is linear in the number of tables.",
)
mean_next.step(
    "mean-recursion",
    mean(n - 1) * (1 + d / (alpha + n - 1)) + alpha / (alpha + n - 1),
    by=normalisation.total,
    why="The chances of the partitions add up to 1.",
)
means.conclude(by=[mean_first, mean_next.at(n=n), means.hypothesis.at(n=n - 1)])

proof.section("How the mean grows")
growth = proof.chain(Limit(mean(n) / n**d, n), given=[d > 0], without=[n >= 1])
growth.step("mean-growth", Limit(discounted_mean / n**d, n), by=means, why="Put in the mean.")
growth.step(
    "power-law",
    gamma(alpha + 1) / (d * gamma(alpha + d)),
    why="A ratio of Gamma functions grows like a power: here, n to the power d.",
)
proof.conclude(by=counts)

if __name__ == "__main__":
    run(__file__)
