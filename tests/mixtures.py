"""Mixture samplers for the assertions to judge, on normal data with a known variance of 1; and updates of alpha."""

from collections import defaultdict
from math import exp, lgamma, log, pi, sqrt

from implementations import choose, log_probability

DATA = [-2.5, -1.2, 0.1, 1.4, 2.8]
PRIOR_VARIANCE = 2


def log_marginal(block, data=DATA):
    values, spread = [data[item] for item in block], 1 + len(block) * PRIOR_VARIANCE
    squares = sum(x * x for x in values) - PRIOR_VARIANCE * sum(values) ** 2 / spread
    return -(len(block) * log(2 * pi) + log(spread) + squares) / 2


def density(x, mean, variance=1):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def mean_given(block):
    """The mean and variance of a table's parameter, given its items."""
    variance = 1 / (1 / PRIOR_VARIANCE + len(block))
    return variance * sum(DATA[item] for item in block), variance


def tables_of(labels, without=None):
    tables = defaultdict(list)
    for item, label in enumerate(labels):
        if item != without:
            tables[label].append(item)
    return tables


def collapsed(slip=None, sweep=True):
    """Neal's algorithm 3."""

    def predictive(item, block):
        mean, variance = mean_given(block)
        return density(DATA[item], mean, 1 + (0 if slip == "plug-in" and block else variance))

    def kernel(labels, *, alpha, d, rng):
        for item in range(len(labels)) if sweep else [rng.integers(len(labels))]:
            tables, own = tables_of(labels, without=item), labels[item]
            weights = {
                label: (len(block) - d) * predictive(item, block + [item] * (slip == "own datum" and label == own))
                for label, block in tables.items()
            }
            new = (alpha + len(tables) * d) * (1 if slip == "no new likelihood" else predictive(item, []))
            if slip == "singleton twice" and own not in tables:
                weights[own] = new
            weights[max(labels) + 1] = new
            labels[item] = list(weights)[choose(list(weights.values()), rng)]
        return labels

    return kernel


def auxiliary(slip=None, spare=2):
    """Neal's algorithm 8, with each table's parameter first drawn given its items."""

    def kernel(labels, *, alpha, d, rng):
        means = {label: mean_given(block) for label, block in tables_of(labels).items()}
        means = {label: rng.normal(mean, sqrt(variance)) for label, (mean, variance) in means.items()}
        for item in range(len(labels)):
            tables = tables_of(labels, without=item)
            fresh = [max(means) + 1 + place for place in range(spare)]
            means |= {label: rng.normal(0, sqrt(PRIOR_VARIANCE)) for label in fresh}
            if labels[item] not in tables and slip != "parameter dropped":
                fresh[0] = labels[item]
            new = (alpha + len(tables) * d) / (1 if slip == "undivided" else spare)
            priors = {label: len(block) - d for label, block in tables.items()} | dict.fromkeys(fresh, new)
            weights = [prior * density(DATA[item], means[label]) for label, prior in priors.items()]
            labels[item] = list(priors)[choose(weights, rng)]
        return labels

    return kernel


def split_merge(slip=None):
    """Two items are drawn. If they sit together, each companion follows one of them at random; if not, they merge."""

    def log_posterior(labels, alpha, d):
        blocks = tables_of(labels).values()
        return log_probability(list(map(len, blocks)), alpha=alpha, d=d) + sum(map(log_marginal, blocks))

    def kernel(labels, *, alpha, d, rng):
        i, j = rng.permutation(len(labels))[:2]
        others = [item for item, label in enumerate(labels) if label in (labels[i], labels[j]) and item not in (i, j)]
        is_split, proposal = labels[i] == labels[j], list(labels)
        for item in [j, *(item for item in others if not is_split or rng.random() < 0.5)]:
            proposal[item] = max(labels) + 1 if is_split else labels[i]
        hastings = len(others) * log(2) * (1 if is_split else -1) * {"no proposal": 0, "inverted": -1}.get(slip, 1)
        gain = log_posterior(proposal, alpha, d) - log_posterior(labels, alpha, d)
        return proposal if log(1 - rng.random()) < gain + hastings else labels

    return kernel


def escobar_west(slip=None):
    def update(alpha, *, n, k, shape, rate, rng):
        rate = (1 / rate if slip == "prior scale" else rate) - log(rng.beta(alpha + 1, n))
        odds = (shape + k - 1) / (n * rate)
        chance = {"odds": odds, "no mixture": 1}.get(slip, odds / (1 + odds))
        return rng.gamma(shape + k - 1 + (rng.random() < chance), rate if slip == "scale" else 1 / rate)

    return update


def random_walk(jacobian=1):
    def update(alpha, *, n, k, shape, rate, rng):
        def target(x):
            return (shape + k - 1 + jacobian) * log(x) - rate * x + lgamma(x) - lgamma(x + n)

        proposal = alpha * exp(rng.normal(0, 0.5))
        return proposal if log(1 - rng.random()) < target(proposal) - target(alpha) else alpha

    return update


RIGHT_KERNELS = {"collapsed": collapsed(), "auxiliary": auxiliary(), "split-merge": split_merge()}
RIGHT_UPDATES = {"Escobar and West": escobar_west(), "random walk": random_walk()}

# By name: the faulty function, and words that the failure must contain.
FAULTY_KERNELS = {
    "own datum": (collapsed("own datum"), "own datum left in"),
    "own datum, one site": (collapsed("own datum", sweep=False), "own datum left in"),
    "no new likelihood": (collapsed("no new likelihood"), "prior predictive missing"),
    "singleton twice": (collapsed("singleton twice"), "singleton table counted twice"),
    "plug-in": (collapsed("plug-in"), "changes the posterior"),
    "undivided": (auxiliary("undivided"), "too many blocks"),
    "parameter dropped": (auxiliary("parameter dropped"), "changes the posterior"),
    "no proposal": (split_merge("no proposal"), "merges more often than it splits"),
    "inverted proposal": (split_merge("inverted"), "both in the ratio"),
    "never moves": (lambda labels, **_: labels, "never changed the partition"),
}
FAULTY_UPDATES = {
    "rate for scale": (escobar_west("scale"), "rate for a scale"),
    "scale in the prior": (escobar_west("prior scale"), "rate passed as a scale"),
    "odds for a chance": (escobar_west("odds"), "odds taken for a chance"),
    "no mixture": (escobar_west("no mixture"), "changes the law"),
    "no Jacobian": (random_walk(jacobian=0), "Jacobian of log alpha missing"),
    "never moves": (lambda alpha, **_: alpha, "never changed alpha"),
    "negative": (lambda alpha, **_: -alpha, "expected a positive alpha"),
}
