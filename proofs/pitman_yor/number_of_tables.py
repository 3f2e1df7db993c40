"""The number of tables, K_n: its law and its mean."""

from pyverify.proofs.pitman_yor.model import alpha, d, i, k, n

from pyverify.language import *

# Generalised Stirling numbers: the sum, over the partitions of n items into k blocks, of ∏ (1 − d)_(n_c − 1).
stirling = Definition(
    "S",
    [n, k],
    lambda S: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), S(n - 1, k - 1) + (n - 1 - k * d) * S(n - 1, k)),
)

# For 0 <= d < 1, alpha > -d and 1 <= k <= n.
tables_law = Product(alpha + i * d, (i, 1, k - 1)) / rf(alpha + 1, n - 1) * stirling(n, k)
discounted_mean = rf(alpha + d, n) / (d * rf(alpha + 1, n - 1)) - alpha / d
tables_mean = If(d > 0, discounted_mean, Sum(alpha / (alpha + i), (i, 0, n - 1)))
