"""The one path from a kernel's arguments to the library."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from . import _core, _outputs
from ._inputs import Inputs
from ._options import read_dtype, read_isa, read_threads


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
