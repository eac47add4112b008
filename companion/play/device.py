"""Who is asking."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Device:
    browser: str
    host: bool  # it is the table screen
    side: int = 0  # where its listener sits: at the picture's bottom, right, top or left

    @property
    def name(self) -> str:
        """All table screens share one, so that a script need not keep cookies."""
        return "" if self.host else self.browser
