"""Who is asking."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Device:
    browser: str
    host: bool  # it is the table screen

    @property
    def name(self) -> str:
        """All table screens share one, so that a script need not keep cookies."""
        return "" if self.host else self.browser
