"""Hold the verdicts on random text against values found without pyverify.

Long run, in tests/: python -m soundness.from_text COUNT SEED. Claim number i has the seed SEED + i.
"""

import argparse
import sys
from collections import Counter
from fractions import Fraction
from random import Random

from soundness.drawing import Draw
from soundness.trees import REALS, SEQUENCES, WHOLES, heads, names, places, substituted
from soundness.values import NoValue, Unsure, outcome
from soundness.writing import Writer

import pyverify
from pyverify.errors import InputError

SECONDS = 5  # for one claim; with much less, a new worker on a busy machine never gets warm
POINTS, LENGTH = 60, 12
# Small values, so that poles, edges and empty ranges come up often.
WHOLE_VALUES = [*map(Fraction, (-2, -1, 0, 0, 1, 1, 2, 2, 3, 4))]
REAL_VALUES = [*WHOLE_VALUES, *map(Fraction, ("-3", "1/2", "1/2", "-1/2", "3/2", "-3/2", "1/3", "2/3", "-7/3"))]
OF_LAWS = ("Variance", "density", "Proportional", "Categorical", "Multinomial", "Dirichlet", "Independent")
FAULTS = {"refuted": False, "undefined": NoValue}  # what the formula must come to at the witness


def random_point(variables, random):
    def drawn(name):
        if name in SEQUENCES:
            return tuple(random.choices(REAL_VALUES, k=LENGTH))
        return random.choice(WHOLE_VALUES if name in WHOLES else REAL_VALUES)

    return {name: drawn(name) for name in sorted(variables & (REALS | WHOLES | SEQUENCES))}


def admissible(given, point):
    """True, False or Unsure."""
    found = {outcome(hypothesis, point) for hypothesis in given}
    return False if found & {False, NoValue} else Unsure if Unsure in found else True


def admissible_points(formula, given, random):
    points = (random_point(names(formula, *given), random) for _ in range(POINTS))
    distinct = {tuple(point.items()): point for point in points}
    return [point for point in distinct.values() if admissible(given, point) is True]


def judged(status, witness, formula, given, random):
    """Whether any value bore on a verdict, and what is wrong with it, if anything."""
    if formula[0] == "Proportional":
        formula, given, witness = _at_two_points(*formula[1:], given, witness)
    if status in FAULTS:
        return _judged_at(witness, FAULTS[status], formula, given, random)
    points = admissible_points(formula, given, random)
    if status == "vacuous":
        is_told = bool(points) or admissible(given, random_point(names(*given), random)) is False
        return is_told, f"the hypotheses hold at {_shown(points[0])}" if points else ""
    found = [(outcome(formula, point), point) for point in points]
    failures = [f"it is {_word(result)} at {_shown(point)}" for result, point in found if result in (False, NoValue)]
    return any(result is not Unsure for result, _ in found), failures[0] if failures else ""


def _at_two_points(first, second, x, given, witness):
    """What `Proportional` says, with u for the second value of x."""
    ratio, other = ("/", first, second), {x: "u"}
    formula = ("and", ("chain !=", ratio, Fraction(0)), ("chain ==", ratio, substituted(ratio, other)))
    given = [*given, *(substituted(each, other) for each in given)]
    return formula, given, witness and {"u" if name == f"{x}″" else name: each for name, each in witness.items()}


def _judged_at(witness, expected, formula, given, random):
    if witness is None or not all(isinstance(each, Fraction | tuple) for each in witness.values()):
        return False, ""
    point = random_point(names(formula, *given), random)  # what a witness leaves out must not matter
    for name in point.keys() & witness.keys():
        point[name] = witness[name] + point[name] if name in SEQUENCES else witness[name]
    is_admissible, result = admissible(given, point), outcome(formula, point)
    if is_admissible is False:
        return True, f"the hypotheses fail at the witness {_shown(witness)}"
    if result not in (expected, Unsure):
        return True, f"it is {_word(result)} at the witness {_shown(witness)}"
    return Unsure not in (is_admissible, result), ""


def _word(result):
    return {True: "true", False: "false", NoValue: "without a value"}[result]


def _shown(point):
    return {name: [*map(str, each)] if isinstance(each, tuple) else str(each) for name, each in point.items()}


def features(formula, given):
    """What a claim holds, so that the counts show which paths were held."""

    def infinite(node):
        kinds = {head for head, _ in heads(node)} & {"Integral", "Limit", "Expect"}
        is_series = any(isinstance(part, tuple) and part[0] == "Sum" and "oo" in part for _, part in places(node))
        return kinds | ({"series"} if is_series else set())

    found = infinite(formula) | {head for head, _ in heads(formula, *given)} & {"If", "entry", "list", *OF_LAWS}
    return found | {"infinite hypothesis" for hypothesis in given if infinite(hypothesis)}


def trial(seed, verify=pyverify.verify):
    """The counts for the claim of one seed, and what to say if its verdict is wrong."""
    random = Random(seed)
    formula, given = Draw(random).claim()
    writer = Writer(random)
    text, hypotheses = writer.text(formula), writer.hypotheses(given)
    integers = sorted(names(formula, *given) & WHOLES)
    call = f"seed {seed}: verify({text!r}, given={hypotheses}, integers={integers})"
    try:
        verdict = verify(text, given=hypotheses, integers=integers, timeout=SECONDS)
    except InputError:
        return Counter(["claims", "refused"]), ""
    except Exception as error:
        return Counter(["claims", "crashed"]), f"{call} raised {error!r}"
    status = str(verdict.status)
    if status not in ("proved", "vacuous", *FAULTS):
        return Counter(["claims", "unsettled"]), ""
    is_held, wrong = judged(status, verdict.counterexample, formula, given, random)
    counts = Counter(["claims", status, *(f"with {each}" for each in features(formula, given))])
    if not is_held:
        return Counter(["claims", "beyond the test"]), ""
    return counts + Counter(wrong=int(bool(wrong))), wrong and f"{call} is {status}, but {wrong}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("seed", type=int)
    options, totals = parser.parse_args(), Counter()
    try:
        for seed in range(options.seed, options.seed + options.count):
            counts, complaint = trial(seed)
            totals.update(counts)
            if complaint:
                print(complaint, flush=True)
    finally:  # an interrupted run still reports
        print(", ".join(f"{name}: {count:,}" for name, count in sorted(totals.items())))
    return int(totals["wrong"] + totals["crashed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
