"""What the results of all kernels share."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.floating[Any]]


class Result(Mapping[str, NDArray[Any]]):
    """Named arrays with one row per input row, as attributes and as a mapping.

    An output that was not asked for is absent. Vectors have shape (N, 2) if every vector of the
    call was 2D, and (N, 3) otherwise.
    """

    status: NDArray[np.uint8]
    """Values of `Status`."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        vars(self).update(arrays)

    def __getitem__(self, name: str) -> NDArray[Any]:
        array: NDArray[Any] = vars(self)[name]
        return array

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Result)
            and self.keys() == other.keys()
            and all(np.array_equal(array, other[name]) for name, array in self.items())
        )

    def __repr__(self) -> str:
        lines = "".join(f"    {name}={array!r},\n" for name, array in self.items())
        return f"{type(self).__name__}(\n{lines})"
