"""Makes a call's output arrays, or checks the caller's."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._tables import OUTPUTS, Field

_CACHE_LINE = 64


def allocate(
    kernel: str, names: Iterable[str] | None, real: np.dtype[Any], count: int, dimensions: int
) -> dict[str, NDArray[Any]]:
    """C-contiguous arrays that start on cache lines, cut from one allocation.

    Touching fresh pages can take longer than the solve. glibc gives several large arrays back to
    the system when they are freed together, but keeps a single block for the next call.
    """
    layout = []
    size = 0
    for field in _fields(kernel, "outputs", names):
        dtype = field.dtype(real)
        width = 1 if field.shape == "column" else 3 if field.axial else dimensions
        layout.append((field.name, (count, width) if width > 1 else (count,), dtype, size))
        size += (count * width * dtype.itemsize // _CACHE_LINE + 1) * _CACHE_LINE
    block = np.empty(size + _CACHE_LINE, np.uint8)
    block = block[-block.ctypes.data % _CACHE_LINE :]
    return {name: np.ndarray(shape, dtype, block, offset) for name, shape, dtype, offset in layout}


def check(kernel: str, out: object, real: np.dtype[Any]) -> dict[str, NDArray[Any]]:
    """The library checks lengths and shared bytes."""
    if not isinstance(out, Mapping):
        raise TypeError(f"out: must map output names to arrays, not be a {type(out).__name__}")
    for field in _fields(kernel, "out", out):
        array = out[field.name]
        if not isinstance(array, np.ndarray) or array.dtype != field.dtype(real):
            raise TypeError(f"{field.name}: the output must be an array of {field.dtype(real)}")
        if not array.flags.writeable:
            raise ValueError(f"{field.name}: the output is read-only")
        shapes = [()] if field.shape == "column" else [(1 if field.axial else 2,), (3,)]
        if array.ndim == 0 or array.shape[1:] not in shapes:
            expected = " or ".join(f"(N, {shape[0]})" if shape else "(N,)" for shape in shapes)
            raise ValueError(
                f"{field.name}: the output must be of shape {expected}, not {array.shape}"
            )
    return dict(out)


def _fields(kernel: str, argument: str, names: Iterable[str] | None) -> Iterable[Field]:
    fields = OUTPUTS[kernel]
    if names is None:
        return fields.values()
    if not isinstance(names, Iterable):
        raise TypeError(f"{argument}: must be names of outputs, not {names!r}")
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        if name not in fields:
            raise ValueError(f"{argument}: {kernel} has {', '.join(fields)}, but no {name!r}")
    return [field for field in fields.values() if field.name in wanted]
