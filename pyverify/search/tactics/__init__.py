"""Every tactic, by the name of its file. Those that take one kind of goal are tried in this order: cheap ones first.

To add one, write a file that ends in `TAKES` (see `search/tactic.py`), and name it here.
"""

from importlib import import_module

from pyverify.search.tactic import Tactics

NAMES = (
    # Simplifications.
    "sequences",
    "densities",
    # Rearrangements.
    "spelling_out",
    "matching_terms",
    "exchanging",
    "constant_factors",
    "shifting",
    "aligning",
    "merging_sums",
    "merging_products",
    "evaluating",
    "linearity",
    "equal_arguments",
    "odd_erf",
    # Rewrites.
    "partitions",
    "compositions",
    "multiplicities",
    "permutations",
    "inner_sums",
    "two_sided",
    "partial_sums",
    "limit_bodies",
    "stirling_columns",
    "classical_values",
    "special_angles",
    # Equations.
    "all_values",
    "convolutions",
    "data_sums",
    "data_as_numbers",
    "factorial_coefficients",
    "derivatives",
    "undoing",
    "gamma_values",
    "polygamma_orders",
    "zeta_values",
    "hypergeometric",
    "by_differentiating",
    "poles_and_signs",
    "few_values",
    "recursions",
    "remainders",
    "residues",
    "empty_ranges",
    "evaluating_in_cases",
    "induction",
    "related_sums",
    "double_sums",
    "distributing",
    "real_parameters",
    "open_conditions",
    # Inequalities.
    "factored_sign",
    "inequalities",
    "opened_angles",
    "termwise_order",
    # That a binder has a value.
    "finitely_many_terms",
    "convergence",
    # Closed forms.
    "stated_series",
    "telescoping",
    "powers_multiplied",
    "trigonometric_sums",
    "classical_products",
    "zeta_series",
    "arctangent_series",
    "series",
    "periodic_terms",
    "stirling_series",
    "central_binomials",
    "infinite_products",
    "integrals",
    "euler_integrals",
    "antiderivatives",
    "tilted_integrals",
    "wallis_integrals",
    "likelihoods",
    "binomial_counts",
    "normal_moments",
    "expectations",
    "independent_draws",
    "multinomial_counts",
    "dirichlet_shares",
    "limit_beyond_kinks",
    "limit_at_a_point",
)

TACTICS = Tactics(tactic for name in NAMES for tactic in import_module(f"{__name__}.{name}").TAKES)
