"""What to suggest for a call that cannot be read."""

# What people may mean by a name that is too short to be sure of.
GUESSES = {"B": "beta", "C": "binomial", "H": "harmonic", "Sigma": "Sum", "Pi": "Product", "int": "Integral"}
GUESSES |= {"lim": "Limit", "poch": "rf", "E": "Expect"}
