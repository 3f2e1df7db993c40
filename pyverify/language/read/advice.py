"""What to suggest for text that cannot be read. No suggestion may change the mathematics."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.read.spellings import FUNCTIONS, SYNONYMS

# What people may mean by a name that is too short to be sure of, or that another library uses.
_GUESSES = {"B": "beta", "C": "binomial", "H": "harmonic", "Sigma": "Sum", "Pi": "Product", "int": "Integral"}
_GUESSES |= {"lim": "Limit", "poch": "rf", "E": "Expect", "fact": "factorial", "binom": "binomial", "sgn": "sign"}
_GUESSES |= dict.fromkeys(("betaln", "lbeta"), "log(Abs(beta(a, b)))")
_GUESSES |= {"log1p": "log(1 + x)", "expm1": "exp(x) - 1", "pow": "x^y"}
_GUESSES |= {"stirling": "stirling1 or stirling2"}
_GUESSES |= {"log_2": "log(x, 2)", "log_10": "log(x, 10)", "log_b": "log(x, b)"}

_LONG_NAME, _NEARLY = 6, 0.85  # shorter names differ by a letter on purpose, as sin and sinc do
_USUAL_WORDS = "lam lamb lmb th sd var std eps tol del sig rate mean mode size low high ell obs max min len num tot"
_INFIX_WORDS = {"choose": "binomial(n, k)", "mod": "Mod(a, b)", "over": "a/b"}


def is_word(name: str) -> bool:
    """Whether letters are known to make one name, and so are not a product."""
    return name in LETTER_OF_NAME or name in _USUAL_WORDS.split()


def is_function(name: str) -> bool:
    return SYNONYMS.get(name, name) in FUNCTIONS


def for_unknown_function(name: str, known: Iterable[str], factor: str | None) -> str:
    """`factor` is the text in the brackets, if the call may be a product."""
    guess = _GUESSES.get(name) or next((other for other in known if _is_misspelt(name.lower(), other.lower())), None)
    advice = [f"did you mean {guess}?"] if guess else []
    advice += [f"write {name}*({factor}) to multiply"] if factor else []
    return " Or ".join(advice) or "write it out with the functions that docs/language.md lists, or declare it"


def _is_misspelt(name: str, known: str) -> bool:
    if len(name) == 1 or name[0] != known[0]:
        return False
    if sorted(name) == sorted(known) or re.sub(r"(.)\1", r"\1", name) == re.sub(r"(.)\1", r"\1", known):
        return True
    return len(name) >= _LONG_NAME and name[-1] == known[-1] and SequenceMatcher(None, name, known).ratio() >= _NEARLY


def for_missing_operator(sign: str, left: str, right: str) -> str:
    """For two operands side by side, as they were typed. `sign` is the operation before them."""
    if right in _INFIX_WORDS:
        return f"write {_INFIX_WORDS[right]}"
    if is_function(left) and left not in LETTER_OF_NAME:
        return f"a function takes brackets, as in {left}(x)"
    if left[-1].isdigit() and (right[0].isnumeric() or right[0] == "."):
        return "write a number in one piece, and put + or * between two"
    if re.fullmatch("[a-z]{2,3}", right) and not is_word(right) and not is_function(right):
        right = "*".join(right)
    if sign in ("div", "pow"):
        return f"add * to multiply, and put brackets around the whole {'divisor' if sign == 'div' else 'exponent'}"
    return f"write {left}*{right} to multiply"
