import pytest

from pyverify.algebra.rational import ONE, RationalFunction
from pyverify.search.gosper import gosper, shifted, telescoper

K, N = 0, 1
k, n, a, b, c = map(RationalFunction.atom, (K, N, 2, 3, 11))


@pytest.mark.parametrize(
    "ratio",
    [
        ONE,
        a,
        (k + 1) ** 5 / k**5,
        k / (k + 2),
        k / (k + 3) * (k + 2) / (k + 1) * (k + 1) / (k + 2),
        (k + 1) ** 2 / k,
        (k - n) / (k + 1),
        (k + a) / (k + c),
        a * (k + 1) ** 2 / k**2,
        (2 * k + 1) / (2 * k + 2),
    ],
)
def test_certificates_telescope(ratio):
    certificate = gosper(ratio, K)
    assert shifted(certificate, K) * ratio - certificate == 1


@pytest.mark.parametrize("ratio", [k / (k + 1), k + 1, (n - k) / (k + 1), a / (k + 1), ONE - 1])
def test_no_certificate(ratio):
    assert gosper(ratio, K) is None


ROW, NEXT_ROW = (n - k) / (k + 1), (n + 1) / (n + 1 - k)


@pytest.mark.parametrize(
    ("ratio", "step", "weights"),
    [
        (ROW, NEXT_ROW, (-2, 1)),
        (ROW**2, NEXT_ROW**2, (-(4 * n + 2) / (n + 1), 1)),
        (-ROW * (k + b) / (k + c), NEXT_ROW, (-(n + c - b) / (n + c), 1)),
        (ROW**3, NEXT_ROW**3, (-8 * (n + 1) ** 2 / (n + 2) ** 2, -(7 * n**2 + 21 * n + 16) / (n + 2) ** 2, 1)),
    ],
)
def test_classical_recurrences(ratio, step, weights):
    multipliers = [ONE, step, step * shifted(step, N)]
    found = telescoper(ratio, multipliers, K)
    assert found.weights == weights
    combination = sum(weight * multiplier for weight, multiplier in zip(weights, multipliers, strict=False))
    assert shifted(found.certificate, K) * ratio - found.certificate == combination


def test_too_few_multipliers():
    assert telescoper(ROW**3, [ONE, NEXT_ROW**3], K) is None
