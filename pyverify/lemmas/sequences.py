"""Sequences: their entries, their partial sums, and how often a number occurs in them."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.stating import b, c, i, j, k, l, n, t, z
from pyverify.theories.sums import its_entries

largest_entry = Lemma(
    "largest-entry",
    "an entry that bounds the others is the largest",
    Eq(largest(z), z[t]),
    [1 <= t, t <= length(z), ForAll(z[i] <= z[t], (i, 1, length(z)))],
)

equal_entries = Lemma(
    "equal-entries",
    "sequences with the same entries are equal",
    Eq(z, b),
    [Eq(length(z), length(b)), ForAll(Eq(z[i], b[i]), (i, 1, length(z)))],
)
_listed = equal_entries.step("listed", Eq(Tuple(z[i], i, length(z)), Tuple(b[i], i, length(z))))
equal_entries.conclude(by=[plainly, _listed, its_entries, its_entries.at(z=b)])

_rejoined = append(head_of(z, n - 1), z[n])
last_entry = Lemma(
    "last-entry",
    "a sequence is its earlier entries followed by its last",
    Eq(_rejoined, z),
    [n >= 1, Eq(length(z), n)],
)
last_entry.conclude(by=[plainly, equal_entries.at(z=_rejoined, b=z)])

next_prefix = Lemma(
    "next-prefix",
    "a partial sum is the one before it and one more entry",
    Eq(prefix_sum(b, i), prefix_sum(b, i - 1) + b[i]),
    [1 <= i, i <= length(b)],
)

rising_prefixes = Lemma(
    "rising-prefixes",
    "the partial sums of positive numbers increase",
    prefix_sum(b, i) < prefix_sum(b, t),
    [b.in_(Tuples(k, Naturals)), 0 <= i, i < t, t <= k],
)
_between = rising_prefixes.step("between", Eq(prefix_sum(b, t), prefix_sum(b, i) + Sum(b[l], (l, i + 1, t))))
rising_prefixes.conclude(by=[plainly, _between])

differences = Definition("differences", [z], Tuple(z[i] - If(i > 1, z[i - 1], 0), i, length(z)))

summed_differences = Lemma(
    "summed-differences",
    "the partial sums of a sequence's differences are its entries",
    Eq(prefix_sum(differences(z), t), z[t]),
    [1 <= t, t <= length(z)],
)
summed_differences.conclude(by=telescoping)

appended_count = Lemma(
    "appended-count",
    "one more entry adds one to its own count",
    Eq(count(append(z, j), c), count(z, c) + Indicator(Eq(c, j))),
)
