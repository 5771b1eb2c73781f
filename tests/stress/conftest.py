def pytest_ignore_collect(config):
    """These tests import the peers and the fuzzer, which the ordinary suite must not need."""
    return True if config.option.markexpr == "not stress" else None
