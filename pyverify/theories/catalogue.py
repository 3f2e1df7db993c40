"""Every theory in one namespace. A theory that is listed here can be read, and its axioms can be used."""

from pyverify.language.library import *
from pyverify.theories.combinatorial import *
from pyverify.theories.elementary import *
from pyverify.theories.error_function import *
from pyverify.theories.families import *
from pyverify.theories.gamma import *
from pyverify.theories.harmonic import *
from pyverify.theories.hypergeometric import *
from pyverify.theories.incomplete import *
from pyverify.theories.integrals import *
from pyverify.theories.laws import *
from pyverify.theories.series import *
from pyverify.theories.sums import *
from pyverify.theories.trigonometric import *
