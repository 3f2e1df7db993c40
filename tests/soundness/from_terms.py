"""Hold whatever the kernel proves against brute force. Long run, in tests/: python -m soundness.from_terms 100000"""

import argparse
import itertools
import math
import sys
import time
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from multiprocessing import Pool
from random import Random

from brute_force import Unsure, is_true
from soundness.random_claims import Draw

from pyverify.kernel.theorem import Refused
from pyverify.language.sorts import Sort
from pyverify.search.prover import start
from pyverify.search.scope import MOST_GOALS
from pyverify.search.scripts import prove_claim

FULL_SHARE, FEW_GOALS = 0.1, 8  # the share of claims that get the whole search, and the goals that the others get
MOST_POINTS = 120

# Small values, so that poles, edges and empty ranges come up often.
VALUES = {
    Sort.INTEGER: range(-3, 5),
    Sort.REAL: [*range(-3, 4), *map(Fraction, ("1/2", "-1/2", "3/2", "-3/2", "1/3", "-7/3"))],
    Sort.INTEGER_TUPLE: [(), (1,), (0,), (1, 1), (1, 2), (2, 1), (-1, 0), (1, 2, 1), (2, 3, 1), (3, 1, 1, 2)],
    Sort.REAL_TUPLE: [(), (1,), (Fraction(-1, 2),), (1, 2), (Fraction(1, 3), Fraction(2, 3)), (0, 1, 1)],
}


def points(variables, random):
    """The whole grid in a random order, or a sample of it."""
    axes = [VALUES[variable.sort] for variable in variables]
    size = math.prod(map(len, axes))
    for code in random.sample(range(size), min(size, MOST_POINTS)):
        point = {}
        for variable, axis in zip(variables, axes, strict=True):
            code, place = divmod(code, len(axis))
            point[variable] = axis[place]
        yield point


def brute_force(formula, given, random):
    """How many points met the hypotheses, and the first at which the formula is false or has no value."""
    variables = sorted(formula.free.union(*(hypothesis.free for hypothesis in given)), key=lambda free: free.name)
    checked = 0
    for point in points(variables, random):
        with suppress(Unsure):
            if all(is_true(hypothesis, point) for hypothesis in given):
                if not is_true(formula, point):
                    return checked + 1, point
                checked += 1
    return checked, None


def is_proved(claim, *, in_full):
    scope = start(*claim.given).light
    scope.search.goals = MOST_GOALS - FEW_GOALS
    try:
        return (prove_claim(claim) if in_full else scope.prove(claim.formula)).establishes(claim)
    except Refused:
        return False


def trial(seed):
    """The counts for the claim of one seed, and what to say if it was wrongly proved."""
    random = Random(seed)
    claim = Draw(random).claim()
    if not is_proved(claim, in_full=random.random() < FULL_SHARE):
        return Counter(claims=1), ""
    checked, failure = brute_force(claim.formula, claim.given, random)
    counts = Counter({"claims": 1, "proved": 1, "checked points": checked, "wrong": int(failure is not None)})
    return counts, "" if failure is None else f"seed {seed}: {claim} was proved, and fails at {failure}"


def distinct_seeds(first):
    """Seeds whose claims all differ."""
    seen = set()
    for seed in itertools.count(first):
        if (text := str(Draw(Random(seed)).claim())) not in seen:
            seen.add(text)
            yield seed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("claims", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    options, totals, started = parser.parse_args(), Counter(), time.monotonic()
    with Pool(2) as pool:
        seeds = itertools.islice(distinct_seeds(options.first_seed), options.claims)
        for counts, complaint in pool.imap_unordered(trial, seeds, chunksize=50):
            totals.update(counts)
            if complaint:
                print(complaint, flush=True)
            if totals["claims"] % 1000 == 0:
                print(f"{totals['claims']:,} claims in {time.monotonic() - started:.0f} s", file=sys.stderr)
    print(", ".join(f"{name}: {totals[name]:,}" for name in ("claims", "proved", "checked points", "wrong")))
    return int(totals["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
