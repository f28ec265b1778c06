"""Choosing among many targets."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._call import solve
from ._enums import Isa
from ._inputs import Inputs
from ._options import read_dtype, read_isa, read_threads
from ._results import SelectTargetResult


class TargetSet:
    """A copy of the targets with a spatial index, for `select_target`.

    Make one a frame. It never changes, so any number of calls and threads may share it.

    Args:
        target_position, target_velocity: Vectors. Invalid targets are passed over.
        target_layers: 32 bits a target, to match against a shooter's `target_mask`.
        dtype: float64 or float32, for the set and for every call that uses it.
    """

    def __init__(
        self,
        *,
        target_position: ArrayLike,
        target_velocity: ArrayLike = 0.0,
        target_layers: ArrayLike = 0xFFFFFFFF,
        dtype: DTypeLike = np.float64,
        threads: int = 1,
        isa: Isa | str = Isa.automatic,
    ) -> None:
        self._dtype = read_dtype(dtype)
        inputs = Inputs("target_set", locals(), self._dtype)
        self._count, self._dimensions = inputs.count, inputs.dimensions
        self._set = _core.TargetSet(
            self._dtype.itemsize, inputs.count, inputs.values, read_threads(threads), read_isa(isa)
        )

    @property
    def dtype(self) -> np.dtype[Any]:
        """The set's precision."""
        return self._dtype

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<TargetSet of {self._count} in {self._dtype}>"


def select_target(
    targets: TargetSet,
    *,
    shooter_position: ArrayLike,
    shooter_velocity: ArrayLike = 0.0,
    speed: ArrayLike,
    inherit: ArrayLike = 1.0,
    delay: ArrayLike = 0.0,
    barrel: ArrayLike = 0.0,
    max_time: ArrayLike = inf,
    target_mask: ArrayLike = 0xFFFFFFFF,
    min_range: ArrayLike = 0.0,
    max_range: ArrayLike = inf,
    exclude: ArrayLike = -1,
    dtype: DTypeLike | None = None,
    outputs: Iterable[str] | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
    threads: int = 1,
    isa: Isa | str = Isa.automatic,
) -> SelectTargetResult:
    """Gives each shooter its soonest intercept among a set of targets.

    The arguments from `shooter_position` to `max_time` are those of `intercept`.

    Args:
        targets: The set. The call has its dtype.
        target_mask: A target counts if its `target_layers` share a bit with this.
        min_range, max_range: Bounds on the distance to the target at launch.
        exclude: One target to skip, such as the shooter itself.

    Returns:
        `target` (-1 if there is none), and the outputs of `intercept` for that target.

    `help(volley)` describes shapes, `dtype`, `outputs`, `out`, `threads` and `isa`.
    """
    if not isinstance(targets, TargetSet):
        raise TypeError(f"targets: must be a TargetSet, not {type(targets).__name__}")
    if dtype is not None and read_dtype(dtype) != targets.dtype:
        raise ValueError(f"dtype: the target set was built in {targets.dtype}")
    dtype = targets.dtype
    return SelectTargetResult(solve("select_target", locals(), targets._set, targets._dimensions))
