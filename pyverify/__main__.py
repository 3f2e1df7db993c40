"""`python -m pyverify`."""

from pyverify.cli import main

if __name__ == "__main__":
    main()
