"""Every fact that is taken on trust, by name. Each is stated in its theory."""

from pyverify.language.claims import Axiom
from pyverify.theories.catalogue import *

LISTED = tuple(value for value in list(globals().values()) if isinstance(value, Axiom))
