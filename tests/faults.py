import pytest


def known_fault(values, cause):
    """A case that fails today. It fails the run as soon as it passes, so that the mark is taken off."""
    values = values if isinstance(values, tuple) else (values,)
    return pytest.param(*values, marks=pytest.mark.xfail(strict=True, reason=cause))
