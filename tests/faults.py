import pytest


def failing(cause):
    """Marks a test that fails today. It fails the run as soon as it passes, so that the mark is taken off."""
    return pytest.mark.xfail(strict=True, reason=cause)


def known_fault(values, cause):
    """One such case of a test."""
    return pytest.param(*(values if isinstance(values, tuple) else (values,)), marks=failing(cause))
