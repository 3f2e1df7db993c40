def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="try many more mutants of each step; takes minutes")
