"""Plain Pitman-Yor code for the assertions to judge: a right version of each kind, and faulty ones."""

from collections import Counter
from math import lgamma, log, prod


def log_probability(sizes, *, alpha, d):
    tables = sum(log(alpha + i * d) for i in range(1, len(sizes)))
    blocks = sum(lgamma(size - d) - lgamma(1 - d) for size in sizes)
    return tables + blocks - lgamma(alpha + sum(sizes)) + lgamma(alpha + 1)


def predictive(sizes, *, alpha, d):
    return [size - d for size in sizes] + [alpha + len(sizes) * d]


def choose(weights, rng):
    mark = rng.random() * sum(weights)
    for index, weight in enumerate(weights):
        if (mark := mark - weight) < 0:
            return index
    return len(weights) - 1


def restaurant(rule=predictive, choose=choose):
    def sampler(n, *, alpha, d, rng):
        labels, sizes = [0], [1]
        while len(labels) < n:
            labels.append(choose(rule(sizes, alpha=alpha, d=d), rng))
            if labels[-1] == len(sizes):
                sizes.append(0)
            sizes[labels[-1]] += 1
        return labels

    return sampler


def stick_sampler(first=1, most=None):
    def sampler(n, *, alpha, d, rng):
        shares, labels = [], []
        for _ in range(n):
            j = 0
            while j != most:
                if j == len(shares):
                    shares.append(rng.beta(1 - d, alpha + (j + first) * d))
                if rng.random() < shares[j]:
                    break
                j += 1
            labels.append(j)
        return labels

    return sampler


def weights_from(shares):
    left = 1
    for share in shares:
        yield left * share
        left *= 1 - share


def sticks(m, *, alpha, d, rng):
    return list(weights_from(rng.beta(1 - d, alpha + j * d) for j in range(1, m + 1)))


def reseat(sizes, own, *, alpha, d):
    """Weights for one who has left table `own`; the table is still listed, perhaps with nobody at it."""
    return [max(size - d, 0) for size in sizes] + [alpha + sum(map(bool, sizes)) * d]


def gibbs(rule=reseat, choose=choose, sweep=True):
    def kernel(labels, *, alpha, d, rng):
        for item in range(len(labels)) if sweep else [rng.integers(len(labels))]:
            counts = Counter(labels)
            counts[labels[item]] -= 1
            tables = list(counts)
            weights = rule(list(counts.values()), tables.index(labels[item]), alpha=alpha, d=d)
            labels[item] = [*tables, max(tables) + 1][choose(weights, rng)]
        return labels

    return kernel


def misread(function, change):
    """The function with its parameters changed on the way in."""
    return lambda argument, *, alpha, d, **rng: function(
        argument, **{"alpha": alpha, "d": d, **change(alpha, d)}, **rng
    )


def sum_for_product(sizes, *, alpha, d):
    blocks = [prod(i - d for i in range(1, size)) for size in sizes]
    return log_probability(sizes, alpha=alpha, d=d) - log(prod(blocks)) + log(sum(blocks))


def printed_prefactor(sizes, *, alpha, d):
    return log_probability(sizes, alpha=alpha, d=d) + log((alpha + sum(sizes) - 1) / alpha)


def divides_by_alpha(sizes, *, alpha, d):
    return log_probability(sizes, alpha=alpha, d=d) * alpha / alpha


def size_plus_one(sizes, *, alpha, d):
    return [size + 1 - d for size in sizes] + [alpha + len(sizes) * d]


def flat_new_table(sizes, *, alpha, d):
    return [size - d for size in sizes] + [alpha]


def wrong_from(customer):
    return lambda sizes, *, alpha, d: predictive(sizes, alpha=alpha + (sum(sizes) + 1 >= customer), d=d)


def singleton_twice(sizes, own, *, alpha, d):
    weights = reseat(sizes, own, alpha=alpha, d=d)
    weights[own] = weights[own] or weights[-1]
    return weights


def still_seated(sizes, own, *, alpha, d):
    """Looks wrong, and is right: it seats one more customer, who then takes the place of the one that moves."""
    return predictive([size + (table == own) for table, size in enumerate(sizes)], alpha=alpha, d=d)


def empty_table_counted(sizes, own, *, alpha, d):
    return [max(size - d, 0) for size in sizes] + [alpha + len(sizes) * d]


def later_tables_lost(sizes, own, *, alpha, d):
    """Takes a count of zero for the end of the list of tables."""
    end = [*sizes, 0].index(0)
    return reseat([size * (table < end or not end) for table, size in enumerate(sizes)], own, alpha=alpha, d=d)


def in_random_order(sampler):
    return lambda n, *, alpha, d, rng: rng.permutation(sampler(n, alpha=alpha, d=d, rng=rng))


def sorted_labels(n, **keywords):
    return sorted(restaurant()(n, **keywords))


def normalised_sticks(m, **keywords):
    weights = sticks(m, **keywords)
    return [weight / sum(weights) for weight in weights]


def bare_shares(m, *, alpha, d, rng):
    return [rng.beta(1 - d, alpha + j * d) for j in range(1, m + 1)]


def one_uniform_for_all(m, *, alpha, d, rng):
    """Right at d = 0 for each break by itself, but the breaks are not independent."""
    return list(weights_from([rng.beta(1, alpha)] * m)) if d == 0 else sticks(m, alpha=alpha, d=d, rng=rng)


def from_zero(alpha, d):
    return {"alpha": alpha - d}


def nudged(alpha, d):
    return {"d": d + 0.05}


def unsigned(alpha, d):
    return {"alpha": abs(alpha)}


RIGHT = {
    "log_probability": log_probability,
    "predictive": predictive,
    "sampler": restaurant(),
    "sticks": sticks,
    "gibbs_kernel": gibbs(),
}

# By name: the assertion, the faulty function, and words that the failure must contain.
FAULTY = {
    "sum for product": ("log_probability", sum_for_product, "sum where a product belongs"),
    "printed prefactor": ("log_probability", printed_prefactor, "(alpha + 1)_(n−1)"),
    "no value at alpha = 0": ("log_probability", divides_by_alpha, "alpha=0.0, d=0.5) raised ZeroDivisionError"),
    "log probability, d off": ("log_probability", misread(log_probability, nudged), "f([2], alpha=1.5, d=0.25)"),
    "size plus one": ("predictive", size_plus_one, "size plus one"),
    "flat new table": ("predictive", flat_new_table, "alpha alone"),
    "predictive, fourth customer": ("predictive", wrong_from(4), "f([3], "),
    "predictive, negative alpha": ("predictive", misread(predictive, unsigned), "is its sign lost"),
    "sampler, sticks from zero": ("sampler", stick_sampler(first=0), "are the sticks counted from zero"),
    "sampler, size plus one": ("sampler", restaurant(size_plus_one), "size plus one"),
    "sampler, size plus one, shuffled": ("sampler", in_random_order(restaurant(size_plus_one)), "size plus one"),
    "sampler, d off": ("sampler", misread(restaurant(), nudged), "wrong law"),
    "sampler, fourth customer": ("sampler", restaurant(wrong_from(4)), "sampler(4, "),
    "sampler, twelfth customer": ("sampler", restaurant(wrong_from(12)), "sampler(24, "),
    "sampler, negative alpha": ("sampler", misread(restaurant(), unsigned), "alpha=-0.125"),
    "sampler, ten sticks": ("sampler", stick_sampler(most=10), "wrong law"),
    "sampler, sorted labels": ("sampler", sorted_labels, "sorted_labels(3, "),
    "sticks from zero": ("sticks", misread(sticks, from_zero), "are the sticks counted from zero"),
    "sticks, d off": ("sticks", misread(sticks, nudged), "wrong law"),
    "sticks, normalised": ("sticks", normalised_sticks, "always sum to 1"),
    "sticks, bare shares": ("sticks", bare_shares, "may be the shares"),
    "sticks, dependent": ("sticks", one_uniform_for_all, "d=0.0"),
    "singleton twice": ("gibbs_kernel", gibbs(singleton_twice), "singleton table counted twice"),
    "singleton twice, one site": ("gibbs_kernel", gibbs(singleton_twice, sweep=False), "singleton table counted twice"),
    "empty table counted": ("gibbs_kernel", gibbs(empty_table_counted), "count reaches zero"),
    "later tables lost": ("gibbs_kernel", gibbs(later_tables_lost), "changes the law"),
    "never moves": ("gibbs_kernel", lambda labels, **_: [-label for label in labels], "never changed the partition"),
    "gibbs, d off": ("gibbs_kernel", misread(gibbs(), nudged), "changes the law"),
}
