"""The small trees that claims are drawn as. They share nothing with pyverify's terms.

A tree is a Fraction, a name, or a tuple of a head and its arguments. The tables write trees in Python's syntax.
A name tells its sort. Bound names are never free, so substitution cannot capture; the printer then renames them.
"""

import ast
from fractions import Fraction
from functools import cache

REALS, WHOLES, SEQUENCES, BOUND = set("abcpqrsuxy"), set("mn"), set("vw"), set("ijktz")
BINDERS = {"Sum", "Product", "Integral", "ForAll", "Limit", "Expect", "Subs"}  # (head, body, bound name, *range)
RELATIONS = {"Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}
_SIGNS = RELATIONS | {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "Pow": "^", "USub": "neg"}
_SIGNS |= {"And": "and", "Or": "or", "Not": "not"}


@cache
def tree(text):
    return _converted(ast.parse(text.replace("^", "**"), mode="eval").body)


def trees(text):
    """The hypotheses in a text, which semicolons separate."""
    return [tree(part.strip()) for part in text.split(";") if part]


def _converted(node):
    def sign(operator):
        return _SIGNS[type(operator).__name__]

    match node:
        case ast.Constant(number):
            return Fraction(number)
        case ast.Name(name):
            return name
        case ast.BinOp(left, operator, right):
            return (sign(operator), _converted(left), _converted(right))
        case ast.UnaryOp(operator, operand):
            return (sign(operator), _converted(operand))
        case ast.BoolOp(operator, parts):
            return (sign(operator), *map(_converted, parts))
        case ast.Compare(left, [ast.In()], [domain]):
            return ("in", _converted(left), _converted(domain))
        case ast.Compare(left, operators, others):
            return ("chain " + " ".join(map(sign, operators)), *map(_converted, [left, *others]))
        case ast.Tuple(parts):
            return ("list", *map(_converted, parts))
        case ast.Subscript(sequence, index):
            return ("entry", _converted(sequence), _converted(index))
        case ast.Call(ast.Name(head), [body, ast.Tuple(limits)]) if head in BINDERS:
            return (head, *map(_converted, [body, *limits]))
        case ast.Call(ast.Name(head), [body, ast.Compare(index, [ast.In()], [domain])]) if head in BINDERS:
            return (head, *map(_converted, [body, index, domain]))
        case ast.Call(ast.Name(head), arguments, keywords):
            return (head, *map(_converted, arguments), *((f"{each.arg}=", _converted(each.value)) for each in keywords))
    raise SyntaxError(ast.unparse(node))


def places(node, path=()):
    """Every subtree, after the path to it."""
    yield path, node
    if isinstance(node, tuple):
        for place, part in enumerate(node[1:], 1):
            yield from places(part, (*path, place))


def names(*nodes):
    return {part for node in nodes for _, part in places(node) if isinstance(part, str)}


def heads(*nodes):
    return {(part[0], len(part) - 1) for node in nodes for _, part in places(node) if isinstance(part, tuple)}


def replaced(node, path, new):
    return (*node[: path[0]], replaced(node[path[0]], path[1:], new), *node[path[0] + 1 :]) if path else new


def substituted(node, values):
    if isinstance(node, tuple):
        return (node[0], *(substituted(part, values) for part in node[1:]))
    return values.get(node, node)


def matches(pattern, node, found):
    """Whether a node is the pattern, with trees free of its bound names for the variables. These go into `found`."""
    if isinstance(pattern, tuple):
        alike = isinstance(node, tuple) and (node[0], len(node)) == (pattern[0], len(pattern))
        return alike and all(matches(*pair, found) for pair in zip(pattern[1:], node[1:], strict=True))
    if pattern in REALS | WHOLES:
        return not names(node) & (BOUND | {"oo"}) and found.setdefault(pattern, node) == node
    return pattern == node
