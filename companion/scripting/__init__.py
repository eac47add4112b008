"""The way in for Python programs, and for the command line."""

from companion.scripting.pictures import Scan, scan
from companion.scripting.recordings import Replay, replay

__all__ = ["Replay", "Scan", "replay", "scan"]
