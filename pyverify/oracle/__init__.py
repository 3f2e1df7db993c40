"""What `pyverify.laws` computes the Pitman-Yor law with, and its reference values. The verifier uses none of it."""
