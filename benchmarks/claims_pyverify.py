"""Claims through `verify`, under any release: reads a JSON list, and prints the seconds of those that are proved."""

import json
import sys
from contextlib import suppress
from time import perf_counter

import pyverify

# These start the worker and z3, and trigger most of the imports that are put off.
LOADING = (
    "Sum(k*3**k, (k, 1, n)) == (3**(n + 1)*(2*n - 1) + 3)/4",
    "Integral(x**n*exp(-x), (x, 0, oo)) == n!",
    "y**2 + n >= 2*y - 1",
)

if __name__ == "__main__":
    for text in LOADING:
        pyverify.verify(text, given="n >= 0")
    seconds = {}
    for line in json.load(sys.stdin):
        options = {key: line[key] for key in ("given", "integers", "functions") if line.get(key)}
        with suppress(pyverify.InputError):
            start = perf_counter()
            if pyverify.verify(line["claim"], **options).status == "proved":
                seconds[line["id"]] = perf_counter() - start
    print(json.dumps(seconds))
