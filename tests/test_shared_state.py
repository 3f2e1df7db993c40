"""What runs in the caller's process leaves alone the settings that its threads share."""

import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import count

import pytest
from flint import ctx
from mpmath import mp

from pyverify import PitmanYor, verify
from pyverify.evaluate import exact_value
from pyverify.language import cos, gamma, reals
from pyverify.laws import log_of
from pyverify.report.demonstration import value

ANGLES = count(1)  # the sign of each cosine is looked at only once
CALLS = {
    "log_of": lambda: log_of(Fraction(1, 3)),
    "law": lambda: PitmanYor(alpha=1, d="1/2").label_probability([1, 2]),
    "value": lambda: value(gamma(*reals("x")), x="1/3"),
    "exact_value": lambda: exact_value(1 / cos(next(ANGLES))),
    "verify": lambda: verify("sqrt(2) = 7/5"),
}


@pytest.mark.parametrize("name", CALLS)
def test_precision_is_never_changed_even_for_a_moment(name):
    seen = {(ctx.prec, ctx.cap, mp.prec)}

    def watched():
        sys.setprofile(lambda *_: seen.add((ctx.prec, ctx.cap, mp.prec)))
        CALLS[name]()

    CALLS[name]()  # imports, which would be slow to watch
    with ThreadPoolExecutor(1) as thread:
        thread.submit(watched).result()
    assert len(seen) == 1
