"""The names by which NumPy's arrays are typed."""

from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]  # height x width x BGR, 8 bits
Array = NDArray[Any]
