from hypothesis import settings

settings.register_profile("quick", max_examples=8, derandomize=True, deadline=None)
settings.register_profile("deep", max_examples=1000, deadline=None)
settings.load_profile("quick")  # unless --hypothesis-profile names another


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="try every claim and many more mutants; takes minutes")


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: runs only with --thorough")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("thorough"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]
