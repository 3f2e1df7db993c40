"""The work of `peers.py`, as Maxima does it best. Its own clock runs, after start-up and loading."""

import re
import subprocess
from collections.abc import Sequence

_PRELUDE = """
display2d: false$ linel: 100000$
report(answer) := print("@", elapsed_real_time() - start, answer)$
"""


def _timed(statements: str, limit: float, before: str) -> tuple[float, str]:
    program = f"{_PRELUDE} {before} (start: elapsed_real_time(), report(block({statements})))$"
    try:
        output = subprocess.check_output(["maxima", "--very-quiet"], input=program, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    ((seconds, answer),) = re.findall(r"^@ (\S+) (.*\S)", output, re.M)
    return float(seconds), answer


def order_sum(sizes: Sequence[int], limit: float) -> tuple[float, str]:
    statements = """
        v: make_array(any, 2^k), v[0]: rat(1),
        for s: 1 thru 2^k - 1 do (
            total: 0, items: 0, blocks: 0, bit: 1,
            for c: 1 thru k do (
                if ?logtest(s, bit) then (
                    total: total + v[s - bit], items: items + sizes[c], blocks: blocks + 1),
                bit: 2 * bit),
            v[s]: total / rat(items - blocks * d)),
        v[2^k - 1]"""
    return _timed(statements, limit, f"sizes: {list(sizes)}$ k: length(sizes)$")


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
