"""The command line."""


def run(script: str) -> None:
    raise NotImplementedError
