"""The Indian buffet process as the limit of a finite model with K features."""

from pyverify import run
from pyverify.language import *

alpha, pi_ = reals("alpha p")
j, r, t, K, N = integers("j r t K N")
m, z = sequence("m"), sequence("z")

prior = Beta(alpha / K, 1)
c = Definition("c", [t], Expect(pi_**t * (1 - pi_) ** (N - t), pi_, prior), shown="c({t})")
columns = (j, 1, r)
matrix = ff(K, r) * Product(c(m[j]), columns) * c(0) ** (K - r)
in_the_limit = Product(factorial(N - m[j]) * factorial(m[j] - 1) / factorial(N), columns)
counts = [r >= 0, m.in_(Tuples(r, Range(1, N)))]

proof = Proof(
    "buffet/limit",
    name="The Indian buffet",
    title="A model with ever more features gives the Indian buffet process",
    claim=Eq(Limit(matrix, K), alpha**r * exp(-alpha * harmonic(N)) * in_the_limit),
    given=[alpha > 0, N >= 1],
    provided=counts,
    idea="""Each of K features draws a chance from Beta(α/K, 1), and each of N objects has it with that chance.
    A column that is in use has a chance of the order of α/K, which makes up for the K places where it may stand. An
    empty one has a chance near 1 − αH_N/K, and the K-th power of that tends to an exponential.""",
    source="Griffiths and Ghahramani, “The Indian buffet process: an introduction and review” (2011).",
    example={"alpha": 2, "N": 3, "K": 4, "t": 2, "r": 2, "m": "2,1"},
    symbols={
        "alpha": "the mass: the mean number of features of one object, in the limit",
        "N": "the number of objects, or rows",
        "K": "the number of features, or columns",
        "r": "the number of columns in use",
        "m": "how many ones each column in use has",
        "z": "how many ones each of the K columns has: binomial, given the column's chance",
        "t": "the number of ones in a column",
        "p": "the chance of a one in a column",
        "c": "the chance of a given column with t ones",
    },
)

proof.section("One column")
column = proof.chain(c(t), given=[K >= 1, 0 <= t, t <= N])
column.step("integral", beta(t + alpha / K, N - t + 1) / beta(alpha / K, 1), why="This is Euler's Beta integral.")
column.step(
    "column",
    alpha / K * gamma(t + alpha / K) * gamma(N - t + 1) / gamma(N + 1 + alpha / K),
    why="Write the Beta functions in Gamma functions.",
)

proof.section("Ever more columns")
empty = gamma(1 + alpha / K) * factorial(N) / gamma(N + 1 + alpha / K)
in_use = Product(gamma(m[j] + alpha / K) * factorial(N - m[j]) / gamma(N + 1 + alpha / K), columns)
line = proof.chain(Limit(matrix, K), given=counts)
line.step(
    "columns",
    Limit(ff(K, r) / K**r * empty ** (K - r) * in_use * alpha**r, K),
    by=column,
    why="Put in the chances, and take α/K out of each column in use.",
)
line.step(
    "limit",
    proof.claim.sides[1],
    why="The first ratio tends to 1, and the logarithm of an empty column's chance is near −αH_N/K.",
)

proof.section("The mean number of columns in use")
ones = Independent(BetaBinomial(N, alpha / K, 1), j, K)
used = Expect(Sum(Indicator(z[j] >= 1), (j, 1, K)), z, ones)
proof.step("not-empty", Eq(used, K * (1 - empty)), given=[K >= 1], why="Each column is in use unless it is empty.")
proof.step(
    "mean", Eq(Limit(K * (1 - empty), K), alpha * harmonic(N)), why="An empty column has a chance near 1 − αH_N/K."
)
proof.conclude(by=line)

if __name__ == "__main__":
    run(__file__)
