"""Claims that are true or nearly so: a line of the tables, with terms put in for its variables, and perhaps a slip."""

from fractions import Fraction

from soundness.tables import FUNCTIONS, INFINITE, PROPORTIONS, TRUTHS
from soundness.trees import REALS, RELATIONS, WHOLES, names, places, replaced, substituted, tree, trees

NUMBERS = [tree(text) for text in ("0", "1", "2", "3", "-1", "-2", "1/2", "-1/2", "3/2", "1/3")]
REAL_TERMS = [tree(text) for text in ("x", "-x", "1 - x", "a + 1", "2*y", "x^2", "1/x", "x*y", "n", "If(x < 1, x, y)")]
WHOLE_TERMS = [tree(text) for text in ("n + 1", "n - 1", "2*n", "-n", "m", "n", "0", "1", "3")]


def truth_of(line):
    """That a form has its value, or at least some value, where the line says so."""
    is_stated = isinstance(line.value, str) and "unknown" not in line.value
    return ("chain ==", tree(line.form), tree(line.value if is_stated else line.form)), trees(line.where)


class Draw:
    def __init__(self, random):
        self.random = random

    def claim(self):
        """A formula and its hypotheses."""
        kinds = {self._function: 3, self._infinite: 5, self._truth: 5, self._infinite_hypothesis: 2}
        formula, given = self._one_of(kinds)()
        if self.random.random() < 1 / 2:
            formula, given = self._instance(formula, given)
        slips = {self._unchanged: 7, self._drop: 3, self._loosen: 3, self._misprint: 4, self._pad: 2, self._deny: 1}
        return self._one_of(slips)(formula, given)

    def _one_of(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def _function(self):
        return truth_of(self.random.choice(FUNCTIONS))

    def _infinite(self):
        return truth_of(self.random.choice(INFINITE))

    def _truth(self):
        formula, given = self.random.choice(TRUTHS + PROPORTIONS)
        return tree(formula), trees(given)

    def _infinite_hypothesis(self):
        """What follows, or seems to, from a series, integral, limit or expectation having a value."""
        equation, where = self._infinite()
        _, form, closed = equation
        about = [equation, ("in", form, "Reals"), ("chain >", form, self.random.choice(NUMBERS))]
        follows = [*_without_lists(where), ("chain ==", closed, closed), equation]
        return self.random.choice(follows), [self.random.choice(about)]

    def _instance(self, formula, given):
        listed = names(*(part for each in given for _, part in places(each) if _head(part) == "list"))
        listed |= {formula[-1]} if _head(formula) == "Proportional" else set()
        if not (free := sorted(names(formula) & (REALS | WHOLES) - listed)):
            return formula, given
        name = self.random.choice(free)
        values = {name: self._term(name)}
        return substituted(formula, values), [substituted(each, values) for each in given]

    def _term(self, name):
        """Something of the same sort as a name."""
        if name in WHOLES:
            return self.random.choice(WHOLE_TERMS)
        return self.random.choice(self.random.choice([NUMBERS, REAL_TERMS, [self._call()]]))

    def _call(self):
        call = tree(self.random.choice(FUNCTIONS).form)
        return (call[0], *(name if self.random.random() < 2 / 3 else self._term(name) for name in call[1:]))

    def _unchanged(self, formula, given):
        return formula, given

    def _drop(self, formula, given):
        return formula, self.random.sample(given, max(len(given) - 1, 0))

    def _loosen(self, formula, given):
        if not given:
            return formula, given
        first, *others = self.random.sample(given, len(given))
        return formula, [self._misprinted(first), *others]

    def _misprint(self, formula, given):
        return self._misprinted(formula), given

    def _pad(self, formula, given):
        """Add a term that is 0 wherever it has a value."""
        if _head(formula) != "chain ==":
            return formula, given
        term = self.random.choice([self._call(), tree(self.random.choice(INFINITE).form)])
        zero = self.random.choice([("*", Fraction(0), term), ("-", term, term)])
        return ("chain ==", ("+", formula[1], zero), formula[2]), given

    def _deny(self, formula, given):
        """Add a hypothesis that contradicts another, or very nearly."""
        if not (plain := _without_lists(given)):
            return formula, given
        denied = self.random.choice(plain)
        return formula, [*given, ("not", self.random.choice([denied, denied, self._misprinted(denied)]))]

    def _misprinted(self, node):
        slips = [(path, slip) for path, part in places(node) if (slip := self._slip(part)) is not None]
        return replaced(node, *self.random.choice(slips)) if slips else node

    def _slip(self, node):
        match node:
            case Fraction():
                return node + self.random.choice([-1, 1])
            case ("+" | "-" as sign, *parts):
                return ("-" if sign == "+" else "+", *parts)
            case ("neg" | "Abs", part):
                return part
            case ("chain ==" | "chain !=", *sides):
                return (f"chain {self.random.choice(list(RELATIONS.values()))}", *sides)
            case (head, *members) if head.startswith("chain") and not {"==", "!="} & set(head.split()):
                signs = head.split()[1:]
                place = self.random.randrange(len(signs))
                signs[place] = signs[place][0] + "=" * (len(signs[place]) == 1)
                return (" ".join(["chain", *signs]), *members)
        return None


def _head(node):
    return node[0] if isinstance(node, tuple) else None


def _without_lists(given):
    """A list such as "a, b > 0" can only stand as a whole hypothesis."""
    return [each for each in given if "list" not in map(_head, each)]
