import json
from pathlib import Path

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

ROWS = [json.loads(line) for line in (Path(__file__).parents[1] / "data" / "finite.jsonl").read_text().splitlines()]
OUT_OF_REACH = {
    "derangement-total": "the inner sum has no closed form",
}


def marks(place, row):
    """A third of the claims are run, and the others with --thorough."""
    if row["id"] in OUT_OF_REACH:
        return pytest.mark.xfail(reason=OUT_OF_REACH[row["id"]], raises=Refused, strict=True)
    return pytest.mark.thorough if place % 3 else ()


CHOSEN = [pytest.param(row, id=row["id"], marks=marks(place, row)) for place, row in enumerate(ROWS)]


def claim(text, given, integers):
    return read_claim(text, given, integers).claim


@pytest.mark.parametrize("row", CHOSEN)
def test_true_claims_are_proved_and_slips_are_not(row):
    stated = claim(row["claim"], row["given"], row["integers"])
    if row["truth"] == "true":
        assert prove_claim(stated).establishes(stated)
    else:
        with pytest.raises(Refused):
            prove_claim(stated)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("Sum((-1)**k*k*binomial(n,k),(k,0,n)) == 0", "n >= 1"),  # the certificate has a pole at n = 1
        ("Sum(1/((k-20)*(k-19)),(k,0,n)) == -1/20 - 1/(n-19)", "n >= 21"),  # the summand has poles inside the range
        ("Sum(binomial(n,k),(k,0,n)) == 3*2**n", "n >= 0"),  # the recurrence is right, the first value is not
        ("Sum(binomial(n,k),(k,1,n)) == 2**n", "n >= 1"),  # an end term is missing
        ("Sum(k,(k,1,n)) == n*(n+1)/2", "n >= -2"),  # a reversed range is empty
        ("Sum(binomial(n,k)**3,(k,0,n)) == 2**n", "n >= 0"),  # the first two values agree
        ("Sum(x**k,(k,0,n)) == (1-x**(n+1))/(1-x)", "n >= 0"),  # 0/0 at x = 1
    ],
)
def test_what_a_certificate_alone_would_miss(text, given):
    with pytest.raises(Refused):
        prove_claim(claim(text, [given], ["n"]))


def test_the_recurrence_and_its_certificate_are_recorded():
    theorem = prove_claim(claim("Sum(binomial(n+k,k)/2**k,(k,0,n)) == 2**n", ["n >= 0"], ["n"]))
    certificates = dict(theorem.certificates)
    assert str(certificates["recurrence"].parts[1]) == "2*Sum(binomial(n - 1 + k, k)/2**k, (k, 0, n - 1))"
    assert "Zeilberger's partial sum" in certificates
