"""Sequences and their entries."""

from pyverify.language import Eq, ForAll, largest, length
from pyverify.lemmas.lemma import Lemma
from pyverify.theories.stating import i, t, z

largest_entry = Lemma(
    "largest-entry",
    "an entry that bounds the others is the largest",
    Eq(largest(z), z[t]),
    [1 <= t, t <= length(z), ForAll(z[i] <= z[t], (i, 1, length(z)))],
)
