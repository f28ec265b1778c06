"""Seeded rows for every kernel, with every input given and no two alike.

They are drawn from the kernels' descriptions: each input gets values that suit its range.
"""

from math import inf
from pathlib import Path

import numpy as np

import volley
from generator.load import load

API = load(Path(__file__).parents[3] / "kernels/api")
DESCRIBED = {kernel.name: kernel for kernel in API.described}
KERNELS = [kernel.name for kernel in API.kernels]
TARGET_FIELDS = [field.name for field in API.target_set.inputs]
TARGETS = 37

# A required input sets the scene, and an optional one disturbs it a little.
REQUIRED_SIZES = {"non_negative_or_infinite": (8, 40), "non_negative": (0.3, 1.5)}
SIZES = {"fraction": (0, 1), "half_turn": (1, 3), "positive": (0.2, 1), "elevation": (-1, 1)}
NUMBERS = {"step": 1 / 60, "tolerance": 1e-3}


def bounds(field):
    if field.range == "elevation" and field.default_number:
        return sorted((field.default_number / 3, field.default_number))
    if field.range in SIZES:
        return SIZES[field.range]
    if abs(field.default_number) == inf:
        return sorted((np.copysign(1, field.default_number), np.copysign(9, field.default_number)))
    if field.required:
        return REQUIRED_SIZES.get(field.range, (-2, 2) if field.width > 1 else (-0.5, 1))
    if field.default == "none" and field.width == 1:
        return (0.5, 2)
    return (-1, 1) if field.range in ("finite", "non_zero") else (0, 0.2)


def draw(field, count, dtype, random):
    if field.shape == "choice":
        return getattr(volley, field.enum.name)(1)
    if field.shape == "number":
        return NUMBERS.get(field.name, 0.3)
    if field.enum:
        return random.integers(0, len(field.enum.values), count, np.uint8)
    if field.type == "uint32":
        return (random.integers(1, 16, count) << 28).astype(np.uint32)
    if field.type == "int32":
        return random.integers(-1, TARGETS, count, np.int32)
    shape = (count, field.width) if field.width > 1 else count
    return random.uniform(*bounds(field), shape).astype(dtype)


def make_rows(kernel, count=100, dtype=np.float64):
    random = np.random.default_rng(DESCRIBED[kernel].order)
    inputs = DESCRIBED[kernel].inputs
    has_index = any(field.role == "target_index" for field in inputs)
    rows = {
        field.name: draw(
            field, TARGETS if has_index and field.role == "target" else count, dtype, random
        )
        for field in inputs
        if field.name not in DESCRIBED[kernel].at_most_one_of[1:]
    }
    if DESCRIBED[kernel].kind == "query":
        rows |= {field.name: draw(field, TARGETS, dtype, random) for field in API.target_set.inputs}
    return rows


def run(kernel, rows, dtype=np.float64, **options):
    function = getattr(volley, kernel)
    if DESCRIBED[kernel].kind != "query":
        return function(**rows, dtype=dtype, **options)
    own = dict(rows)
    targets = {name: own.pop(name) for name in TARGET_FIELDS if name in own}
    return function(volley.TargetSet(**targets, dtype=dtype), **own, **options)


def bits(result):
    return {name: array.tobytes() for name, array in result.items()}
