"""Sums over the ways to write n as Σ j bⱼ, weighted by the number of parts of one size."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, Reindexing, plainly
from pyverify.lemmas.sequences import equal_entries
from pyverify.theories.families import weighted_total
from pyverify.theories.stating import b, f, i, j, n, t, x, z
from pyverify.theories.sums import term_bound

__all__ = ["marked_part"]

(g,) = functions("g")


def weight(counts: Term, size: Term) -> Term:
    return Product(f(j) ** counts[j] / factorial(counts[j]), (j, 1, size))


def adds_up(counts: Term, size: Term) -> Term:
    return Eq(Sum(j * counts[j], (j, 1, size)), size)


rest_of_n = Sum(weight(z, n - t), z.in_(Multiplicities(n - t)))
marked_part = proof = Lemma(
    "marked-part",
    "to mark a part of size t is to add it to a way of writing n − t",
    Eq(Sum(x * b[t] * weight(b, n), b.in_(Multiplicities(n))), x * (f(t) * rest_of_n)),
    [1 <= t, t <= n, ForAll(f(j) > 0, (j, 1, n))],
)
longer, shorter = b.in_(Tuples(n, Range(0, n))), z.in_(Tuples(n - t, Range(0, n - t)))
having, smaller = Where(longer, adds_up(b, n) & (b[t] >= 1)), Where(shorter, adds_up(z, n - t))
padded, fewer = If(j <= n - t, z[j], 0), b[j] - Indicator(Eq(j, t))
added, removed = Tuple(padded + Indicator(Eq(j, t)), j, n), Tuple(fewer, j, n - t)
moved = Reindexing(Sum(b[t] * weight(b, n), having), added, (z, smaller.parts[1], removed))

more = proof.step("more", Eq(Sum(i * added[i], (i, 1, n)), Sum(i * z[i], (i, 1, n - t)) + t), given=[shorter])
undone = proof.step("undone", Eq(removed.where(b=added), z), given=[shorter])
there = proof.step("there", moved.there, by=[plainly, more, undone])

marked, again = [longer, adds_up(b, n), b[t] >= 1], added.where(z=removed)
rest = proof.step("rest", Eq(Sum(j * fewer, (j, 1, n)), n - t), given=marked)
bound = term_bound.at(f=Lambda(j, j * fewer), low=1, high=n, t=j)
small = proof.step("small", ForAll(Eq(fewer, 0), (j, n - t + 1, n)), given=marked, by=[plainly, rest, bound])
few = proof.step("few", ForAll(fewer <= n - t, (j, 1, n)), given=marked, by=[plainly, rest, bound])
halves = Eq(Sum(g(j), (j, 1, n)), Sum(g(j), (j, 1, n - t)) + Sum(g(j), (j, n - t + 1, n)))
split = proof.step("split", halves, given=[ForAll(Defined(g(j)), (j, 1, n))]).at(g=Lambda(j, j * fewer))
kept = proof.step("kept", Eq(Sum(i * removed[i], (i, 1, n - t)), Sum(j * fewer, (j, 1, n - t))), given=marked)
none = proof.step("none", Eq(Sum(j * fewer, (j, n - t + 1, n)), 0), given=marked, by=small)
restored = proof.step("restored", Eq(again, b), given=marked, by=[plainly, small, equal_entries.at(z=again, b=b)])
back = proof.step("back", moved.back, by=[plainly, rest, few, split, kept, none, restored])

unmarked = Product(f(j) ** padded / factorial(padded), (j, 1, n))
each = proof.chain(added[t] * weight(added, n), given=[shorter])
each.step("apart", added[t] * unmarked * Product(If(Eq(j, t), f(t) / added[t], 1), (j, 1, n)))
each.step("one", f(t) * unmarked)
each.step("shorter", f(t) * weight(z, n - t))

before = weighted_total.at(f=Lambda(b, b[t] * weight(b, n)))
after = weighted_total.at(f=Lambda(z, weight(z, n - t)), n=n - t)
line = proof.chain(unscaled := Sum(b[t] * weight(b, n), b.in_(Multiplicities(n))))
line.step("sequences", Sum(Indicator(adds_up(b, n)) * (b[t] * weight(b, n)), longer), by=[plainly, before])
line.step("having", moved.claim.sides[0])
line.step("moved", moved.claim.sides[1], by=[plainly, there, back, moved])
line.step("each", Sum(f(t) * weight(z, n - t), smaller), by=each)
line.step("outside", f(t) * Sum(Indicator(adds_up(z, n - t)) * weight(z, n - t), shorter))
line.step("multiplicities", f(t) * rest_of_n, by=[plainly, after])
scaled = proof.step("scaled", Eq(proof.claim.sides[0], x * unscaled))
proof.conclude(by=[plainly, scaled, line])
