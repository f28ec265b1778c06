"""Times volley.intercept beside the same intercept, with the same outputs, in plain NumPy.

Both take (N, 3) arrays and return fresh status, time, direction, impact and aim_point arrays, on
one thread. NumPy's temporaries can spend more time in page faults than in arithmetic, depending on
what the process has freed before, so it is timed both in a new process and with a warm heap.

The exit status is 1 if their answers differ; the times never fail it.
"""

import argparse
import multiprocessing
import statistics
import sys
import timeit
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import volley

Array = NDArray[Any]
TARGET_RATIO = 10


def numpy_intercept(
    shooter_position: Array,
    shooter_velocity: Array,
    target_position: Array,
    target_velocity: Array,
    speed: Array,
) -> dict[str, Array]:
    """The quadratic formula, vectorised. It skips Volley's checks for invalid rows."""
    offset = target_position - shooter_position
    velocity = target_velocity - shooter_velocity
    a = speed * speed - np.einsum("ij,ij->i", velocity, velocity)
    b = np.einsum("ij,ij->i", offset, velocity)
    c = np.einsum("ij,ij->i", offset, offset)
    with np.errstate(invalid="ignore", divide="ignore"):
        flight_time = c / (np.sqrt(b * b + a * c) - b)
    hit = (flight_time > 0) & (flight_time < np.inf)
    lead_time = np.where(hit, flight_time, 0)[:, None]
    aim = offset + velocity * lead_time
    return {
        "status": hit.view(np.uint8),
        "time": np.where(hit, flight_time, np.inf),
        "direction": aim / np.sqrt(np.einsum("ij,ij->i", aim, aim))[:, None],
        "impact": target_position + target_velocity * lead_time,
        "aim_point": shooter_position + aim,
    }


def make_shots(rows: int, dtype: str) -> dict[str, Array]:
    """The `shots` workload of volley_bench."""
    random = np.random.default_rng(1)

    def within(radius: float) -> Array:
        vectors = random.normal(size=(rows, 3))
        lengths = radius * np.cbrt(random.uniform(size=(rows, 1)))
        return np.asarray(vectors * lengths / np.linalg.norm(vectors, axis=1, keepdims=True))

    shots = {
        "shooter_position": random.uniform(-1000, 1000, (rows, 3)),
        "shooter_velocity": within(100),
        "target_position": random.uniform(-1000, 1000, (rows, 3)),
        "target_velocity": within(100),
        "speed": random.uniform(50, 400, rows),
    }
    return {name: array.astype(dtype) for name, array in shots.items()}


def differing_rows(ours: Mapping[str, Array], theirs: Mapping[str, Array]) -> int:
    tolerance = np.sqrt(np.finfo(ours["time"].dtype).eps)
    same = (ours["status"] == theirs["status"]) & np.isclose(
        ours["time"], theirs["time"], rtol=tolerance, atol=0
    )
    for name in ("direction", "impact", "aim_point"):
        error = np.linalg.norm(ours[name] - theirs[name], axis=1)
        same &= error <= tolerance * np.linalg.norm(ours[name], axis=1)
    return int(np.count_nonzero(~same))


def nanoseconds_a_row(side: str, dtype: str, rows: int, repeats: int) -> float:
    if side == "numpy_warm":
        # Once a block this large has been freed, glibc keeps freed memory instead of returning it.
        np.empty(30 << 20, np.uint8)
    shots: dict[str, Any] = make_shots(rows, dtype)
    solve = partial(volley.intercept, dtype=dtype) if side == "volley" else numpy_intercept
    seconds = timeit.repeat(lambda: solve(**shots), number=1, repeat=repeats)
    return 1e9 * statistics.median(seconds) / rows


def in_a_new_process(side: str, dtype: str, rows: int, repeats: int) -> float:
    """So that neither side inherits the other's heap."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(nanoseconds_a_row, (side, dtype, rows, repeats))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=101)
    arguments = parser.parse_args()
    rows, repeats = arguments.rows, arguments.repeats
    if rows < 1 or repeats < 1:
        parser.error("--rows and --repeats must be at least 1")

    print(f"{rows:,} rows, {volley.best_isa().name}, NumPy {np.__version__}")
    print(f"ns a row, median of {repeats}; the target ratio is {TARGET_RATIO}")
    print("dtype    volley   numpy  ratio  numpy, warm heap  ratio  differing rows")
    agree = True
    for dtype in ("float64", "float32"):
        shots: dict[str, Any] = make_shots(rows, dtype)
        differing = differing_rows(volley.intercept(**shots, dtype=dtype), numpy_intercept(**shots))
        # The plain formula loses its digits when the shot is barely fast enough.
        agree &= differing <= rows // 1000
        ours, plain, warm = (
            in_a_new_process(side, dtype, rows, repeats)
            for side in ("volley", "numpy", "numpy_warm")
        )
        print(
            f"{dtype} {ours:7.2f} {plain:7.1f} {plain / ours:6.1f} {warm:17.1f} {warm / ours:6.1f}"
            f" {differing:15}"
        )
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
