"""The one kind of error that is shown to people instead of a traceback."""


class CompanionError(Exception):
    """Its message names the cause, and what to do about it, in a family's words."""
