"""The bundled results as a short course: the front page of their site, and their reading order."""

from pyverify.proofs.buffet import limit as buffet
from pyverify.proofs.dirichlet import finite_marginals, finite_mixture_limit, mixture, posterior, stick_breaking, urn
from pyverify.proofs.dirichlet import number_of_tables as logarithmic_growth
from pyverify.proofs.dirichlet import restaurant as dishes
from pyverify.proofs.gibbs import finite_mixtures, gnedin, number_of_blocks, partitions
from pyverify.proofs.pitman_yor import (
    dirichlet_limit,
    lemma_2_3,
    lemma_3_1,
    lemma_3_2,
    lemma_3_3,
    normalisation,
    number_of_tables,
    proposition_2_2,
    restaurant,
    sticks_sum_to_one,
    theorem_2_1,
)
from pyverify.report.course import Course, Unit

paper = (lemma_3_1, proposition_2_2, lemma_3_2, lemma_3_3, lemma_2_3, theorem_2_1)
companions = (restaurant, normalisation, sticks_sum_to_one, number_of_tables, dirichlet_limit)
no_discount = (stick_breaking, finite_marginals, posterior, urn, dishes, logarithmic_growth, finite_mixture_limit)
other_papers = (mixture, partitions, number_of_blocks, gnedin, finite_mixtures, buffet)

course = Course(
    "The Pitman–Yor process: from sticks to the restaurant",
    """The Pitman–Yor process sorts n items into groups at random, without fixing the number of groups. There are two
    recipes for it, and they look nothing alike. This short course proves that they agree.

    It follows Lawless and Arbel, “A simple proof of Pitman–Yor's Chinese restaurant process from its stick-breaking
    representation” (2018 preprint, arXiv 1810.06227), with every line checked by machine. You need integrals, series
    and a first course in probability. Both recipes take a discount d between 0 and 1, and a concentration α > −d.""",
    background={
        "Break a stick": """Take a stick of length 1. Snap off a random share of it, then a share of what is left, and
        so on for ever; share j has the law Beta(1 − d, α + jd). Now drop n items on the stick at random. An item's
        label is the number of the piece that it lands on, and items with the same label form a block.""",
        "Or seat a restaurant": """Customers come in one by one, and the first takes a table. Each later one joins a
        table of m people with weight m − d or, if k tables are in use, opens a new one with weight α + kd. The
        customers at one table form a block.""",
        "Why should they agree?": """A piece that has caught many items is probably long, so it will probably catch the
        next one too, just as a crowded table draws the next customer. To show that the chances are exactly equal, we
        average over all sticks, and then add up over all the labels that give the same blocks.""",
    },
    goal=theorem_2_1.proof,
    units=[
        Unit(
            "The proof, in reading order",
            [script.proof for script in paper],
            """The first two results average over the stick, which gives the chance of the labels. The next three add
            that up over the order of the blocks and the gaps between their labels. The theorem joins the two.""",
        ),
        Unit(
            "Companions: more about the law",
            [script.proof for script in companions],
            "The proof needs none of these. The first shows that the theorem's formula is the restaurant's law.",
        ),
        Unit(
            "Companions: the Dirichlet process",
            [script.proof for script in no_discount],
            "With no discount, d = 0, the process is the Dirichlet process, which has several more descriptions.",
        ),
        Unit(
            "Companions: results from other papers",
            [script.proof for script in other_papers],
            """A sampler that fits the process to data; the Gibbs-type priors, of which it is one; and the Indian
            buffet, in which an item may have several features. Each page has the letters of its own paper.""",
        ),
    ],
)
