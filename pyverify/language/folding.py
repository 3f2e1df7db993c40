"""Catches `1 if k == 1 else 0`. Python's == compares structure, so it would fold that to 0 for every k."""

import ast
import inspect
import linecache
from functools import lru_cache
from types import FrameType

from pyverify.errors import InputError

_ADVICE = "== and != compare how terms are written, not their values: write If(Eq(a, b), x, y) or Indicator(Eq(a, b))"


def refuse_folding(caller: FrameType, *, with_number: bool) -> None:
    """Raise if a user's comparison of a term that has variables can only have been meant as mathematics.

    With a Python number it is always false. With another term it is taken for mathematics inside a formula.
    """
    if caller.f_globals.get("__name__", "").partition(".")[0] in ("pyverify", "sympy"):
        return
    if with_number:
        raise InputError(_ADVICE)
    place = inspect.getframeinfo(caller, context=0).positions
    if place and tuple(place) in _inside_formulas("".join(linecache.getlines(caller.f_code.co_filename))):
        raise InputError(_ADVICE)


@lru_cache(maxsize=16)
def _inside_formulas(source: str) -> set[tuple[int | None, ...]]:
    """The places of the comparisons that are operands of arithmetic, or that choose between two formulas."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return set()
    operands = [side for node in nodes if isinstance(node, ast.BinOp) for side in (node.left, node.right)]
    tests = [node.test for node in nodes if isinstance(node, ast.IfExp) and _is_formula(node.body, node.orelse)]
    casts = [part for node in nodes if isinstance(node, ast.Call) and _is_int(node.func) for part in node.args]
    found = (part for node in (*tests, *casts) for part in ast.walk(node))
    compared = (node for node in (*operands, *found) if isinstance(node, ast.Compare))
    return {(node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) for node in compared}


def _is_int(function: ast.expr) -> bool:
    return isinstance(function, ast.Name) and function.id == "int"


def _is_formula(*branches: ast.expr) -> bool:
    return any(
        isinstance(branch, ast.BinOp | ast.UnaryOp) or (isinstance(branch, ast.Constant) and type(branch.value) is int)
        for branch in branches
    )
