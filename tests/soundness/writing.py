"""A drawn claim as a person might type it, with spellings chosen at random."""

from fractions import Fraction

from soundness.trees import BINDERS, BOUND, names
from soundness.values import CALLS

OR, AND, NOT, RELATION, SUM, PRODUCT, POWER, ATOM = range(8)  # how tightly each binds
SPELLINGS = {
    "==": "== =", "!=": "!= ≠", "<=": "<= ≤", ">=": ">= ≥", "-": "- - −", "*": "* * · ×", "^": "^ **",
    "oo": "oo oo oo ∞ ∞ infty", "pi": "pi pi π Pi", "EulerGamma": "EulerGamma EulerGamma γ",
    "Sum": "Sum sum", "Product": "Product prod", "Integral": "Integral integrate", "Limit": "Limit limit",
}  # fmt: skip
RARELY = 0.15


class Writer:
    def __init__(self, random):
        self.random = random
        self.entry = random.choice(["{}_{}", "{}[{}]"])

    def hypotheses(self, nodes):
        """One text for each, or all in one."""
        texts = [self.text(node) for node in nodes]
        could_read_as_list = any(text[-1].isalpha() for text in texts[:-1]) or any(", " in text for text in texts)
        separator = self.random.choice([None, "; ", "; " if could_read_as_list else ", "])
        return [separator.join(texts)] if separator and texts else texts

    def text(self, node, least=OR, bound=None):
        """With brackets, if it binds less tightly than `least`. `bound` has the name written for each bound one."""
        text, tightness = self._written(node, bound or {})
        return f"({text})" if tightness < least else text

    def _spelled(self, word):
        return self.random.choice(SPELLINGS.get(word, word).split())

    def _written(self, node, bound):
        def text(part, least=OR):
            return self.text(part, least, bound)

        is_rare = self.random.random() < RARELY
        match node:
            case Fraction():
                return str(node), SUM if node < 0 else ATOM if node.denominator == 1 else PRODUCT
            case str():
                return bound.get(node) or self._spelled(node), ATOM
            case ("/", 1, 2) if is_rare:
                return "0.5", ATOM
            case ("^", base, 2) if is_rare:
                return f"{text(base, ATOM)}²", POWER
            case ("factorial", str() as name) if self.random.random() < 1 / 2:
                return f"{text(name)}!", PRODUCT
            case ("exp", exponent) if is_rare:
                return f"{self.random.choice('eE')}^{text(exponent, ATOM)}", POWER
            case ("If", condition, then, otherwise) if is_rare:
                return f"Piecewise(({text(then)}, {text(condition)}), ({text(otherwise)}, True))", ATOM
            case ("^", base, exponent):
                return text(base, ATOM) + self._spelled("^") + text(exponent, ATOM), POWER
            case ("*" | "/" as sign, left, right):
                return text(left, PRODUCT) + self._spelled(sign) + text(right, POWER), PRODUCT
            case ("+" | "-" as sign, left, right):
                return f"{text(left, SUM)} {self._spelled(sign)} {text(right, PRODUCT)}", SUM
            case ("neg", part):
                return self._spelled("-") + text(part, POWER), SUM
            case ("not", part):
                return f"not {text(part, NOT)}", NOT
            case ("and" | "or" as word, *parts):
                return f" {word} ".join(text(part, NOT) for part in parts), AND if word == "and" else OR
            case ("in", member, domain):
                return f"{text(member, SUM)} in {domain}", RELATION
            case ("list", *parts):
                return ", ".join(map(text, parts)), SUM
            case ("entry", sequence, index):
                is_plain = index in BOUND or (index == 1 and not is_rare)
                return (self.entry if is_plain else "{}[{}]").format(sequence, text(index)), ATOM
            case ("chain < <" as head, Fraction() as low, ("list", *parts), Fraction() as high) if low >= high:
                # 1 < x, y < 1 would say x > 1 and y < 1.
                return self._written(("and", *((head, low, part, high) for part in parts)), bound)
            case (head, first, *others) if head.startswith("chain"):
                links = zip(head.split()[1:], others, strict=True)
                rest = "".join(f" {self._spelled(sign)} {text(other, SUM)}" for sign, other in links)
                return text(first, SUM) + rest, RELATION
            case (head, argument) if head.endswith("="):
                return head + text(argument), ATOM
            case (head, *_) if head in BINDERS:
                return self._binder(node, bound, is_rare), ATOM
        line = CALLS.get((node[0], len(node) - 1))
        name = self.random.choice([node[0], node[0], *(line.synonyms.split() if line else ())])
        return f"{name}({', '.join(map(text, node[1:]))})", ATOM

    def _binder(self, node, bound, hides):
        """If it `hides`, the bound variable takes a name that may be free elsewhere in the claim, in another sort."""
        head, body, index, *domain = node
        unused = sorted(set("amnxy") - names(node) - set(bound.values()))
        name = self.random.choice(unused) if hides and unused and index != "z" else index
        ends = ", ".join(self.text(end, OR, bound) for end in domain)
        if head in ("Limit", "Expect", "Subs"):
            over = f"{name}, {ends}"
        else:
            over = f"{name} in {ends}" if len(domain) == 1 else f"({name}, {ends})"
        return f"{self._spelled(head)}({self.text(body, OR, bound | {index: name})}, {over})"
