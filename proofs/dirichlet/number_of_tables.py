"""Without a discount, the number of tables grows like log n."""

from pyverify import run
from pyverify.language import *
from pyverify.proofs.pitman_yor import number_of_tables
from pyverify.proofs.pitman_yor.model import alpha, i, n
from pyverify.proofs.pitman_yor.number_of_tables import undiscounted_mean

mean = number_of_tables.mean(n).where(d=0)

proof = Proof(
    "dirichlet/number-of-tables",
    name="Logarithmic growth",
    title="The number of tables of the Dirichlet process grows like log n",
    claim=Eq(mean, undiscounted_mean),
    given=[alpha > 0, n >= 1],
    idea="""With no discount, the customer who finds i others opens a table with chance α/(α + i), however they sit.
    The mean number of tables is the sum of these chances. That is α times a stretch of the harmonic series, so it
    grows like α log n.""",
    example={"n": 5, "alpha": 2},
    symbols=number_of_tables.proof.symbols,
)

proof.section("The mean")
means = proof.induction("mean", proof.claim.formula, over=[n], decreasing=n, why="By induction on n.")
first = proof.step(
    "first-customer",
    proof.claim.formula,
    given=[Eq(n, 1)],
    by=number_of_tables.mean_first.at(d=0),
    why="One customer uses one table.",
)
line = proof.chain(mean, given=[n >= 2])
line.step(
    "new-table",
    mean.where(n=n - 1) + alpha / (alpha + n - 1),
    by=number_of_tables.mean_next.at(d=0, n=n),
    why="The last customer opens a table with chance α/(α + n − 1).",
)
line.step(
    "hypothesis",
    Sum(alpha / (alpha + i), (i, 0, n - 2)) + alpha / (alpha + n - 1),
    by=means.hypothesis,
    why="The induction's hypothesis gives the earlier mean.",
)
line.step("last-term", undiscounted_mean, why="That chance is the last term of the sum.")
means.conclude(by=[first, line])

proof.section("How it grows")
growth = proof.chain(Limit(mean / log(n), n, 2), without=[n >= 1])
growth.step("mean-growth", Limit(undiscounted_mean / log(n), n, 2), by=means, why="Put in the mean.")
growth.step(
    "harmonic",
    Limit(alpha * (harmonic(alpha + n - 1) - harmonic(alpha - 1)) / log(n), n, 2),
    by=telescoping,
    why="The sum is a difference of two harmonic numbers.",
)
growth.step("logarithm", alpha, why="A harmonic number grows like the logarithm.")
proof.conclude(by=means)

if __name__ == "__main__":
    run(__file__)
