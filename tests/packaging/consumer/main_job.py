"""The main job in Python. main_job.cpp explains the rows and their answers."""

import numpy as np

import volley

scale = np.linspace(1, 2, 100_000)

shots = volley.intercept(
    shooter_position=(0, 0, 0),
    target_position=np.outer(scale, (400, 0, 0)),
    target_velocity=(0, 0, 30),
    speed=50,
    threads=-1,
)
balls = np.outer(scale, (0, 0.25, 0)) + np.array((0.5, 0.1, 0))
swings = volley.bat_ball(
    knob_from=(0, 0, 0),
    knob_to=(0, 1, 0),
    tip_from=(1, 0, 0),
    tip_to=(1, 1, 0),
    ball_from=balls,
    ball_to=balls,
    ball_radius=0.05,
    bat_radius=0.05,
    duration=1,
    threads=-1,
)

for name, result, time_per_scale in ("intercept", shots, 10), ("bat_ball", swings, 0.25):
    np.testing.assert_array_equal(result.status, volley.Status.hit)
    np.testing.assert_allclose(result.time, time_per_scale * scale, rtol=1e-12)
    print(f"{name}: all {len(scale)} right")
