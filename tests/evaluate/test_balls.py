"""Enclosures contain known values and are tight; what is called undefined is so."""

import pytest
from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS, enclose
from pyverify.language import *
from pyverify.language.read.reader import read_term

(n,) = integers("n")
(y,) = reals("y")

KNOWN = {
    "Sum(1/k**2,(k,1,oo))": "pi**2/6",
    "Sum((-1)**k/(2*k+1),(k,0,oo))": "pi/4",
    "Sum(k/((k+1)*(k+3)*(k+6)),(k,1,oo))": "49/300",
    "Sum(beta(k,21/20),(k,1,oo))": "20",
    "Sum(rf(1/2,k)**2/(factorial(k)*rf(3/2,k)),(k,0,oo))": "pi/2",
    "Sum(binomial(1/2,k),(k,0,oo))": "sqrt(2)",
    "Sum(binomial(5,k),(k,0,oo))": "32",
    "Sum(rf(-4,k)/factorial(k)*3**k,(k,0,oo))": "16",
    "Sum((-1)**k*binomial(2*k,k)/4**k,(k,0,oo))": "1/sqrt(2)",
    "Sum(binomial(k,40)/2**k,(k,0,oo))": "2",
    "Sum(30**k/factorial(k),(k,0,oo))": "exp(30)",
    "Sum((9/10)**k/k,(k,1,oo))": "log(10)",
    "Sum(1/sqrt(2)**k,(k,0,oo))": "2+sqrt(2)",
    "Sum(exp(-pi*k**2),(k,-oo,oo))": "pi**(1/4)/gamma(3/4)",
    "Sum(harmonic(k)/k**2,(k,1,oo))": "2*zeta(3)",
    "Sum((-1)**k*log(k)/k,(k,1,oo))": "-digamma(1)*log(2)-log(2)**2/2",
    "Sum(1/log(k)-1/log(k+1),(k,2,oo))": "1/log(2)",
    "Sum(log(1+1/k)/(log(k)*log(k+1)),(k,2,oo))": "1/log(2)",
    "Sum((-1)**k/log(k)+(-1)**k/log(k+1),(k,2,oo))": "1/log(2)",
    "Sum(1/sqrt(2*k-1)-1/sqrt(2*k+1),(k,1,oo))": "1",
    "Sum(atan(1/(k**2+k+1)),(k,0,oo))": "pi/2",
    "Sum(zeta(k)-1,(k,2,oo))": "1",
    "Sum(1/2**Abs(50-k),(k,0,oo))": "3-1/2**50",
    "Sum(sin(k)/2**k,(k,0,oo))": "2*sin(1)/(5-4*cos(1))",
    "Product(4*k**2/(4*k**2-1),(k,1,oo))": "pi/2",
    "Product(1-1/k,(k,2,oo))": "0",
    "Integral(x**(-999/1000)*(1-x),(x,0,1))": "1000000/1001",
    "Integral(x**(1/4)*sqrt(1-x),(x,0,1))": "beta(5/4,3/2)",
    "Integral(x**(-99/100)/(1+x)**(1/50),(x,0,oo))": "beta(1/100,1/100)",
    "Integral(log(x)*log(1-x),(x,0,1))": "2-pi**2/6",
    "Integral(sqrt(-log(x)),(x,0,1))": "sqrt(pi)/2",
    "Integral(1/(x*log(x)**2),(x,2,oo))": "1/log(2)",
    "Integral((1-(1-x)**3)/x,(x,0,1))": "11/6",
    "Integral(sqrt(x),(x,4,1))": "-14/3",
    "Integral(exp(-x**2),(x,oo,-oo))": "-sqrt(pi)",
    "Integral(x**(-1/2)*exp(-x/100),(x,0,oo))": "10*sqrt(pi)",
    "Integral(exp(-1/x)/x**2,(x,0,oo))": "1",
    "Integral(x/(exp(x)-1),(x,0,oo))": "pi**2/6",
    "Integral(Abs(x-1/3),(x,-1,1))": "10/9",
    "Integral(Abs(x**2-2),(x,0,2))": "(8*sqrt(2)-4)/3",
    "Integral(Abs(sin(x)),(x,0,2*pi))": "4",
    "Integral(Abs(exp(x)-2),(x,0,1))": "4*log(2)+exp(1)-5",
    "Integral(log(sin(x)),(x,0,pi))": "-pi*log(2)",
    "Integral(floor(x),(x,0,7/2))": "9/2",
    "Integral(asin(x),(x,0,1))": "pi/2-1",
    "Integral(log(gamma(x)),(x,0,1))": "log(2*pi)/2",
    "Integral(1/cosh(x),(x,-oo,oo))": "pi",
    "Integral(1-erf(x),(x,0,oo))": "1/sqrt(pi)",
    "rf(1/3,100)": "gamma(301/3)/gamma(1/3)",
    "rf(-1200,1100)": "rf(101,1100)",
}

UNDEFINED = [
    "Sum(3**k,(k,0,oo))",
    "Sum((-1)**k,(k,0,oo))",
    "Sum(1/k,(k,1,oo))",
    "Sum((-1)**k/sqrt(k)+1/k,(k,1,oo))",
    "Sum(1/(k*log(k)),(k,2,oo))",
    "Sum(binomial(2*k,k)/4**k,(k,0,oo))",
    "Sum(rf(1,k)/rf(1999/1000,k),(k,0,oo))",
    "Sum(factorial(k)/1000**k,(k,0,oo))",
    "Sum(log(k+1)-log(k),(k,1,oo))",
    "Sum(1/(k-10**12)**2,(k,0,oo))",
    "Sum(1/(k-10**9),(k,0,10**10))",
    "Sum(1/(k**2*rf(-300,k)),(k,1,oo))",
    "Product(1+1/k,(k,1,oo))",
    "Integral(1/x,(x,0,1))",
    "Integral(1/x,(x,-1,1))",
    "Integral(1/(x-1/3)**2,(x,0,1))",
    "Integral(1/(x**2-2),(x,0,2))",
    "Integral(1/(exp(x)-2),(x,0,1))",
    "Integral(tan(x),(x,0,pi))",
    "Integral(1/log(x),(x,0,2))",
    "Integral(x/(1+x**2),(x,-oo,oo))",
    "Integral(sqrt(x),(x,-1,1))",
    "Integral(exp(x/1000),(x,0,oo))",
    "tan(pi/2)",
    "1/sin(3*pi)",
    "gamma(-2)",
    "beta(1/2,-1/2)",
    "rf(2,-3)",
    "(-8)**(1/3)",
    "0**(-1)",
    "log(0)",
    "acos(2)",
]

OUT_OF_REACH = [
    "Integral(sin(x)/x,(x,-1,1))",  # no value at one point only
    "Integral(1/sqrt(Abs(x)),(x,-1,1))",
    "Sum(sin(k)/k,(k,1,oo))",
    "1/(sqrt(2)**2-2)",
    "floor(log(exp(3)))",
]


@pytest.mark.parametrize("text", KNOWN)
def test_enclosure_holds_the_known_value(text):
    truth = enclose(read_term(KNOWN[text]), {}, EFFORTS[-1])
    with ctx.workprec(300):
        for effort, error in zip(EFFORTS, (1e-3, 1e-18), strict=False):
            gap = arb(enclose(read_term(text), {}, effort)) - truth
            assert gap.contains(0)
            assert gap.rad() < error * (1 + abs(arb(truth)))


@pytest.mark.parametrize("text", UNDEFINED)
def test_undefined(text):
    with pytest.raises(Undefined):
        enclose(read_term(text), {})


@pytest.mark.parametrize("text", OUT_OF_REACH)
def test_doubt_is_not_a_verdict(text):
    with pytest.raises(OutOfReach):
        enclose(read_term(text), {})


def test_limits():
    assert enclose(Limit((1 + 1 / n) ** n, n), {}).overlaps(arb.const_e())
    assert enclose(Limit(harmonic(n) - log(n), n), {}).overlaps(arb.const_euler())
    for body, error in ((log(n), Undefined), ((-1) ** n, Undefined), (1 / (n - 5), OutOfReach)):
        with pytest.raises(error):
            enclose(Limit(body, n), {})


def test_expectations():
    assert (5 * enclose(Expect(y, y, Beta(2, 3)), {})).contains(2)
    for mean in (Expect(y, y, Beta(-1, 3)), Expect(1 / y, y, Beta(1, 3))):
        with pytest.raises(Undefined):
            enclose(mean, {})
