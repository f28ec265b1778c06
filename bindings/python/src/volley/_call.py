"""The one path from a kernel's arguments to the library."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from . import _core, _outputs
from ._inputs import Inputs
from ._options import read_dtype, read_isa, read_threads
from ._targets import TargetSet


def solve(
    kernel: str,
    arguments: Mapping[str, Any],
    targets: _core.TargetSet | None = None,
    target_dimensions: int = 0,
) -> dict[str, NDArray[Any]]:
    real = read_dtype(arguments["dtype"])
    inputs = Inputs(kernel, arguments, real)
    if arguments["out"] is None:
        dimensions = max(inputs.dimensions, target_dimensions) or 3
        outputs = _outputs.allocate(kernel, arguments["outputs"], real, inputs.count, dimensions)
    elif arguments["outputs"] is None:
        outputs = _outputs.check(kernel, arguments["out"], real)
    else:
        raise ValueError("outputs: cannot be given with `out`, whose names say what to compute")
    threads, isa = read_threads(arguments["threads"]), read_isa(arguments["isa"])
    _core.run(kernel, real.itemsize, inputs.count, targets, inputs.values, outputs, threads, isa)
    return outputs


def query(kernel: str, arguments: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
    """Solves against `targets`, in their precision."""
    targets, dtype = arguments["targets"], arguments["dtype"]
    if not isinstance(targets, TargetSet):
        raise TypeError(f"targets: must be a TargetSet, not {type(targets).__name__}")
    if dtype is not None and read_dtype(dtype) != targets.dtype:
        raise ValueError(f"dtype: the target set was built in {targets.dtype}")
    return solve(kernel, {**arguments, "dtype": targets.dtype}, targets._set, targets._dimensions)
