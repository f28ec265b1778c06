"""Seeded rows for every kernel, with every input given and no two alike."""

import numpy as np

import volley

KERNELS = [
    "intercept", "ballistic", "bat_ball", "flight", "crossing", "approach", "select_target", "roots"
]  # fmt: skip
TARGET_FIELDS = ("target_position", "target_velocity", "target_layers")
TARGETS = 37


def make_rows(kernel, count=100, dtype=np.float64):
    random = np.random.default_rng(KERNELS.index(kernel))

    def numbers(low, high):
        return random.uniform(low, high, count).astype(dtype)

    def vectors(size, around=(0, 0, 0), rows=count):
        return (around + random.uniform(-size, size, (rows, 3))).astype(dtype)

    def masks(rows):
        return (random.integers(1, 16, rows) << 28).astype(np.uint32)

    def indices():
        return random.integers(-1, TARGETS, count, np.int32)

    shot = {
        "shooter_position": vectors(100),
        "shooter_velocity": vectors(10),
        "target_position": vectors(100, rows=TARGETS),
        "target_velocity": vectors(20, rows=TARGETS),
        "speed": numbers(20, 120),
        "inherit": numbers(0, 1),
        "delay": numbers(0, 0.5),
        "barrel": numbers(0, 3),
        "max_time": numbers(1, 30),
    }
    model = {
        "gravity": vectors(1, (0, -10, 0)),
        "drag": numbers(0, 0.3),
        "integrator": volley.Integrator.godot,
        "step": 1 / 60,
    }
    ball = {"position": vectors(10), "velocity": vectors(20)}
    return {
        "intercept": {**shot, "target_index": indices()},
        "ballistic": {
            **shot,
            **model,
            "target_index": indices(),
            "target_acceleration": vectors(2, rows=TARGETS),
            "thrust": numbers(0, 2),
            "arc": random.integers(0, 2, count, np.uint8),
        },
        "bat_ball": {
            "knob_from": vectors(0.05),
            "knob_to": vectors(0.05),
            "tip_from": vectors(0.05, (0.8, 0, -0.3)),
            "tip_to": vectors(0.05, (0.8, 0, 0.3)),
            "ball_from": vectors(0.3, (0.6, 0, 0.1)),
            "ball_to": vectors(0.1, (0.6, 0, -0.6)),
            "ball_radius": numbers(0.03, 0.04),
            "bat_radius": numbers(0.03, 0.04),
            "knob_radius": numbers(0.01, 0.02),
            "duration": numbers(0.01, 0.04),
            "motion": volley.Motion.rigid,
            "pivot": 0.3,
        },
        "flight": {**ball, **model, "time": numbers(-1, 3)},
        "crossing": {
            **ball,
            **model,
            "plane_point": vectors(10),
            "plane_normal": vectors(1),
            "radius": numbers(0, 0.2),
            "max_time": numbers(1, 5),
            "sense": volley.Sense.against,
        },
        "approach": {
            **ball,
            "observer": vectors(10),
            "up": vectors(0.2, (0, 1, 0)),
            "min_alignment": numbers(-0.5, 0.9),
        },
        "select_target": {
            **shot,
            "target_layers": masks(TARGETS),
            "target_mask": masks(count),
            "min_range": numbers(0, 60),
            "max_range": numbers(40, 200),
            "exclude": indices(),
        },
        "roots": {
            "c4": numbers(0.5, 1.5),
            "c3": numbers(-1, 1),
            "c2": numbers(-6, -3),
            "c1": numbers(-1, 1),
            "c0": numbers(-1, 6),
            "lower": numbers(-4, 0),
            "upper": numbers(0, 4),
        },
    }[kernel]


def run(kernel, rows, dtype=np.float64, **options):
    if kernel != "select_target":
        return getattr(volley, kernel)(**rows, dtype=dtype, **options)
    shooters = dict(rows)
    targets = {name: shooters.pop(name) for name in TARGET_FIELDS if name in rows}
    return volley.select_target(volley.TargetSet(**targets, dtype=dtype), **shooters, **options)


def bits(result):
    return {name: array.tobytes() for name, array in result.items()}
