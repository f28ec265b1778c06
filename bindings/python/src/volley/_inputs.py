"""Turns a call's arguments into what `_core` takes: arrays of the exact dtype, or tuples of values
for all rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._options import read_choice, read_number
from ._tables import INPUTS, Field


class Inputs:
    """A call's inputs, with the number of rows and the dimensions of vectors that they imply."""

    def __init__(self, kernel: str, arguments: Mapping[str, Any], real: np.dtype[Any]) -> None:
        self.values: dict[str, Any] = {}
        self.count = 1
        self.dimensions = 0  # stays 0 if every vector is given as the scalar 0
        self._counted_field: str | None = None
        self._has_index = arguments.get("target_index") is not None

        for name, field in INPUTS[kernel].items():
            value = arguments[name]
            if value is None:
                continue  # the library supplies the default, or reports a missing input
            if field.shape == "choice":
                self.values[name] = read_choice(name, field.words, value)
            elif field.shape == "number":
                self.values[name] = read_number(name, value, field.default)
            elif type(value) is float and field.shape == "column" and not field.integer_dtype:
                self.values[name] = (value,)  # a short cut for most defaults
            elif field.shape == "column":
                self.values[name] = self._column(field, _as_array(field, value), real)
            elif type(value) is float and value == 0 and field.shape == "vector":
                self.values[name] = (0.0, 0.0, 0.0) if field.axial else (0.0, 0.0)
            elif field.axial:
                self.values[name] = self._spin(field, _as_array(field, value), real)
            else:
                self.values[name] = self._vector(field, _as_array(field, value), real)

    def _column(self, field: Field, array: NDArray[Any], real: np.dtype[Any]) -> Any:
        if array.ndim > 1:
            raise ValueError(f"{field.name}: must be a scalar or of shape (N,), not {array.shape}")
        if field.integer_dtype:
            array = _as_integers(field, array)
        return (array.item(),) if array.size == 1 else self._rows(field, array, real)

    def _vector(self, field: Field, array: NDArray[Any], real: np.dtype[Any]) -> Any:
        """A quaternion too, which in 2D has z and w."""
        if array.ndim == 0 and array.item() == 0 and field.shape == "vector":
            return (0.0, 0.0)
        width = 3 if field.shape == "vector" else 4
        if array.ndim not in (1, 2) or array.shape[-1] not in (2, width):
            raise ValueError(
                f"{field.name}: must be of shape (N, 2), (N, {width}), (2,) or ({width},), "
                f"not {array.shape}"
            )
        self.dimensions = max(self.dimensions, min(array.shape[-1], 3))
        return self._one_or_rows(field, array, real)

    def _spin(self, field: Field, array: NDArray[Any], real: np.dtype[Any]) -> Any:
        """It never makes a call 3D. One number is its z."""
        if array.ndim > 2 or array.shape[-1:] not in ((), (1,), (3,)):
            raise ValueError(
                f"{field.name}: must be of shape (N, 3) or (3,), or for its z alone a number or "
                f"of shape (N, 1), not {array.shape}"
            )
        return self._one_or_rows(field, np.atleast_1d(array), real)

    def _one_or_rows(self, field: Field, array: NDArray[Any], real: np.dtype[Any]) -> Any:
        if array.ndim == 1 or len(array) == 1:
            return tuple(array.ravel().tolist())
        return self._rows(field, array, real)

    def _rows(self, field: Field, array: NDArray[Any], real: np.dtype[Any]) -> NDArray[Any]:
        if self._has_index and field.is_target:
            pass  # the targets have their own length, which the library checks
        elif self._counted_field is None:
            self._counted_field, self.count = field.name, len(array)
        elif len(array) != self.count:
            raise ValueError(
                f"{field.name}: has {len(array)} rows, but {self._counted_field} has {self.count}"
            )
        return array.astype(field.dtype(real), copy=False)


def _as_array(field: Field, value: object) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{field.name}: {error}") from None
    if field.words and array.dtype.kind in "UO":
        numbers = [read_choice(field.name, field.words, word) for word in array.ravel().tolist()]
        return np.array(numbers, np.uint8).reshape(array.shape)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{field.name}: must hold real numbers, not {array.dtype}")
    return array


def _as_integers(field: Field, array: NDArray[Any]) -> NDArray[Any]:
    """Narrows without ever wrapping a bad value round to a good one."""
    dtype = np.dtype(field.integer_dtype)
    if array.dtype == dtype or array.size == 0:
        return array
    if array.dtype.kind == "b" and field.words:
        return array.view(dtype)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{field.name}: must hold integers, not {array.dtype}")

    limits = np.iinfo(dtype)
    if dtype == np.uint32:  # a mask, in which a negative number such as ~4 stands for its bits
        if array.dtype == np.int32:
            return array.view(dtype)
        if int(array.min()) < -(2**31) or int(array.max()) > limits.max:
            raise ValueError(f"{field.name}: must fit in 32 bits")
        return array.astype(dtype)
    # The largest value is no arc and no target's index, so the library treats it as out of range.
    fits = (array >= limits.min) & (array <= limits.max)
    return np.where(fits, array.astype(dtype), dtype.type(limits.max))
