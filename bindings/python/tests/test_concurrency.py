"""Threads, the GIL and forks."""

import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import volley
from rows import TARGET_FIELDS, bits, make_rows

MANY = make_rows("intercept", 100_000)


def test_threads_give_the_same_bits():
    expected = bits(volley.intercept(**MANY))
    for threads in (0, 2, -1, 10**12):
        assert bits(volley.intercept(**MANY, threads=threads)) == expected


def test_another_thread_runs_during_a_call():
    # With no forced switches, the other thread can run only if a call lets go of the GIL. NumPy
    # may do so too, hence `out` and arrays that need no conversion.
    out = volley.intercept(**MANY)
    start, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (start.wait(), ran.set()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        start.set()
        for _ in range(2000):
            if ran.is_set():
                break
            volley.intercept(**MANY, out=out)
        assert ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_python_threads_share_a_target_set():
    shooters = make_rows("select_target", 2000)
    targets = volley.TargetSet(**{name: shooters.pop(name) for name in TARGET_FIELDS})
    expected = volley.select_target(targets, **shooters)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: volley.select_target(targets, **shooters), range(16))
        assert all(result == expected for result in results)


def solve_on_two_threads():
    return volley.intercept(**MANY, threads=2, outputs="time"), volley.max_threads()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_child_works_after_its_parent_used_threads():
    expected, _ = solve_on_two_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(solve_on_two_threads).get(timeout=60) == (expected, 1)
