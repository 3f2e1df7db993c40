"""Greek letters and their names."""

_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi"
_NAMES += " psi omega"
_SMALL = dict(zip(_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψω", strict=True))

# Capitals that look like Latin ones have no name of their own.
LETTER_OF_NAME = _SMALL | {name.title(): letter.upper() for name, letter in _SMALL.items() if letter in "γδθλξπσφψω"}
NAME_OF_LETTER = {letter: name for name, letter in LETTER_OF_NAME.items()}
NAME_OF_LETTER |= {"ϵ": "epsilon", "ϑ": "theta", "\N{MICRO SIGN}": "mu", "ϱ": "rho", "ϕ": "phi"}
