"""`pyverify.axioms`: every general fact that a script can cite, by name. Some are axioms, and the rest lemmas."""

from pyverify.kernel.axioms import *
from pyverify.lemmas.blocks import *
from pyverify.lemmas.compositions import *
from pyverify.lemmas.convolutions import *
from pyverify.lemmas.data import *
from pyverify.lemmas.estimates import *
from pyverify.lemmas.generating_functions import *
from pyverify.lemmas.gibbs import *
from pyverify.lemmas.labellings import *
from pyverify.lemmas.lemma import Lemma
from pyverify.lemmas.moments import *
from pyverify.lemmas.multiplicities import *
from pyverify.lemmas.orders import *
from pyverify.lemmas.parities import *
from pyverify.lemmas.partitions import *
from pyverify.lemmas.sequences import *
from pyverify.lemmas.special_values import *
from pyverify.lemmas.triangles import *
from pyverify.lemmas.trigonometric import *

LEMMAS = tuple(value for value in (*globals().values(), *PARITIES.values()) if isinstance(value, Lemma))
