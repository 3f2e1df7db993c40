"""The work of `peers.py`, as Maxima does it best. Its own clock runs, after start-up and loading."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

# Cheapest first. Each is applied to the difference of the two sides.
METHODS = {
    "ratsimp": "ratsimp({})",
    "gamma_expand": "block([gamma_expand: true], ratsimp(makegamma({})))",
    "radcan": "radcan(gammas({}))",
    "simplify_products": "radcan(gammas(simplify_products({})))",
    "nusum": "radcan(gammas(subst(nounify(sum) = nusum, {})))",
    "simplify_sum": "radcan(gammas(simplify_sum({})))",
}

_PRELUDE = """
:lisp (defun retrieve (&rest question) (declare (ignore question)) (merror "a question"))
display2d: false$ linel: 100000$
report(answer) := print("@", elapsed_real_time() - start, answer)$
"""
_VOCABULARY = """
load(simplify_sum)$ nusum(k, k, 1, n)$ integrate(x^2 * exp(-x), x, 0, inf)$
oo: inf$ rf(x, n) := gamma(x + n) / gamma(x)$ ff(x, n) := rf(x - n + 1, n)$ harmonic(n) := harmonic_number(n)$
gammas(e) := block([gamma_expand: true], expand(makegamma(e), 0, 0))$
"""


def _run(program: str, limit: float) -> list[tuple[float, str]]:
    """Each `report` that is made within the limit: the seconds since `start`, and the answer."""
    try:
        output = subprocess.run(
            ["maxima", "--very-quiet"], input=(_PRELUDE + program).encode(), capture_output=True, timeout=limit
        ).stdout
    except subprocess.TimeoutExpired as late:
        output = late.stdout or b""
    return [(float(seconds), answer) for seconds, answer in re.findall(r"^@ (\S+) (.*\S)", output.decode(), re.M)]


def _timed(statements: str, limit: float, before: str = "") -> tuple[float, str]:
    if not (reports := _run(f"{before} (start: elapsed_real_time(), report(block({statements})))$", limit)):
        raise TimeoutError
    return reports[0]


def order_sum(k: int, limit: float) -> tuple[float, str]:
    statements = """
        v: make_array(any, 2^k), v[0]: rat(1),
        for s: 1 thru 2^k - 1 do (
            total: 0, items: 0, blocks: 0, bit: 1,
            for c: 1 thru k do (
                if ?logtest(s, bit) then (total: total + v[s - bit], items: items + c, blocks: blocks + 1),
                bit: 2 * bit),
            v[s]: total / rat(items - blocks * d)),
        v[2^k - 1]"""
    return _timed(statements, limit, f"k: {k}$")


def normalisation(n: int, limit: float, *, grouped: bool) -> tuple[float, str]:
    """With `grouped`, the shapes with k blocks are added up before their common factor is multiplied in."""
    add = "by_k[k]: by_k[k] + term" if grouped else "total: total + term * tables[k] / below"
    statements = f"""
        block_weight[1]: rat(1), tables[1]: rat(1), below: rat(1), total: 0,
        for m: 1 thru n do by_k[m]: 0,
        for m: 1 thru n - 1 do (
            block_weight[m + 1]: block_weight[m] * (m - d) / (m + 1),
            tables[m + 1]: tables[m] * (alpha + m * d),
            below: below * (alpha + m)),
        for shape in integer_partitions(n) do (
            term: n!, k: length(shape), previous: 0, copies: 0,
            for m in shape do (
                copies: if m = previous then copies + 1 else 1, previous: m, term: term * block_weight[m] / copies),
            {add}),
        total + sum(by_k[m] * tables[m], m, 1, n) / below"""
    return _timed(statements, limit, f"n: {n}$")


def _attempt(claim: Mapping[str, Any], method: str) -> str:
    """An expression that is true if the method takes the claim to 0. It leaves no assumption behind."""
    text = re.sub(r",\((\w),([^()]*)\)\)", r",\1,\2)", claim["claim"])
    left, right = text.replace("Sum", "sum").replace("Product", "product").replace("Integral", "integrate").split("==")
    facts = [re.sub(r"(.*)!=(.*)", r"notequal(\1, \2)", given) for given in claim["given"]]
    setting = [*(f"declare({name}, integer)" for name in claim["integers"]), *(f"assume({fact})" for fact in facts)]
    work = METHODS[method].format(f"({left}) - ({right})")
    return f"(supcontext(own), {', '.join(setting)}, found: errcatch({work}), killcontext(own), is(found = [0]))"


def method_for(claim: Mapping[str, Any], limit: float) -> str | None:
    attempts = (f'if {_attempt(claim, method)} then (report("{method}"), quit())$' for method in METHODS)
    return next((method for _, method in _run(f"{_VOCABULARY} start: 0$ {' '.join(attempts)}", limit)), None)


def close_all(work: Sequence[tuple[Mapping[str, Any], str]], limit: float) -> tuple[float, bool]:
    attempts = " and ".join(_attempt(claim, method) for claim, method in work)
    seconds, answer = _timed(attempts, limit, _VOCABULARY)
    return seconds, answer == "true"
