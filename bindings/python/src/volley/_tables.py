"""The library's description of each kernel's fields."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from . import _core


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    shape: Literal["column", "vector", "choice", "number", "quaternion"]
    integer_dtype: str  # empty for a real number
    required: bool
    default: float
    is_target: bool  # read through `target_index`, if the call has one
    axial: bool  # a vector that in 2D has only z
    words: tuple[str, ...]  # the names of an enumeration's values

    def dtype(self, real: np.dtype[Any]) -> np.dtype[Any]:
        return np.dtype(self.integer_dtype) if self.integer_dtype else real


def _by_name(descriptions: list[dict[str, Any]]) -> dict[str, Field]:
    return {description["name"]: Field(**description) for description in descriptions}


INPUTS = {kernel: _by_name(inputs) for kernel, (inputs, _) in _core.tables().items()}
OUTPUTS = {kernel: _by_name(outputs) for kernel, (_, outputs) in _core.tables().items()}
