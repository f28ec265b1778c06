"""Runs volley_bench."""

from __future__ import annotations

import json
import platform
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from .ratios import all_ratios, variants
from .results import Machine, Measurement, Results
from .tables import benchmarks_in_tables

COUNTERS = ["checked", "wrong", "disagree", "settled_for_volley", "settled_for_bullet"]


def run(program: Path, *flags: str) -> str:
    done = subprocess.run([program, *flags], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{program} ended with status {done.returncode}\n{done.stderr}")
    return done.stdout


def run_benchmarks(program: Path, names: list[str], *flags: str) -> Any:
    selection = f"--benchmark_filter=^({'|'.join(names)})$"
    return json.loads(run(program, selection, "--benchmark_format=json", *flags))


def cpu_name() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    text = cpuinfo.read_text(encoding="utf-8") if cpuinfo.exists() else ""
    model = re.search(r"^model name\s*: (.+)$", text, re.M)
    if not model:
        return platform.processor() or platform.machine()
    # A virtual machine's name may not tell the generation.
    family = re.search(r"^cpu family\s*: (.+)$", text, re.M)
    return f"{model[1].strip()}, family {family[1]}" if family else model[1].strip()


def describe_machine(program: Path, any_benchmark: str) -> Machine:
    report = run_benchmarks(
        program, [any_benchmark], "--benchmark_min_time=0.001", "--check_rows=0"
    )
    context = report["context"]
    return Machine(
        cpu=cpu_name(),
        system=platform.system(),
        compiler=context["volley_compiler"].replace("GNU", "GCC"),
        isas=context["volley_isas"].split(),
        threads=int(context["volley_threads"]),
        skipped_peers=context.get("skipped_peers", "").split(),
    )


def kernel_of(benchmark: str) -> str:
    return benchmark.split("/", maxsplit=1)[0]


def plan(available: list[str], machine: Machine, quick: bool) -> dict[str, list[str]]:
    """Benchmarks by kernel. Interleaving all kernels at once would hold gigabytes of rows."""
    wanted = set()
    for variant in variants(machine):
        for ratio in all_ratios(variant, machine):
            wanted |= {ratio.subject, ratio.baseline}
    if not quick:
        for workload in {benchmark.rsplit("/", 2)[0] for benchmark in available}:
            wanted.update(benchmarks_in_tables(workload, machine))
    groups = defaultdict(list)
    for benchmark in available:
        if benchmark in wanted:
            # The cost of a battle is stated in intercept rows, so the two are interleaved.
            groups[kernel_of(benchmark).replace("select_target", "intercept")].append(benchmark)
    return groups


def medians(runs: list[Any]) -> dict[str, Measurement]:
    repeats = defaultdict(list)
    for entry in runs:
        if entry.get("error_occurred"):
            raise RuntimeError(f"{entry['name']}: {entry['error_message']}")
        if entry["run_type"] == "iteration":
            repeats[entry["name"]].append(entry)
    return {
        benchmark: Measurement(
            statistics.median(entry["ns_per_row"] for entry in entries),
            {counter: round(entries[0][counter]) for counter in COUNTERS if counter in entries[0]},
        )
        for benchmark, entries in repeats.items()
    }


def measure(program: Path, quick: bool) -> Results:
    # A shared machine has slow spells of many seconds, so the repeats are spread over rounds.
    rounds, repeats, check_rows = (1, 3, 4096) if quick else (3, 3, 32_768)
    available = run(program, "--benchmark_list_tests=true").split()
    machine = describe_machine(program, available[0])
    groups = plan(available, machine, quick)
    runs = []
    schedule = [(round_, names) for round_ in range(rounds) for names in groups.values()]
    for number, (round_, names) in enumerate(schedule, start=1):
        kernels = " and ".join(dict.fromkeys(map(kernel_of, names)))
        print(f"[{number}/{len(schedule)}] {kernels}: {len(names)} benchmarks", file=sys.stderr)
        report = run_benchmarks(
            program,
            names,
            f"--benchmark_repetitions={repeats}",
            "--benchmark_min_time=0.02",
            "--benchmark_enable_random_interleaving=true",
            f"--check_rows={check_rows if round_ == 0 else 0}",
        )
        runs += report["benchmarks"]
    measured = medians(runs)
    in_order = {benchmark: measured[benchmark] for benchmark in available if benchmark in measured}
    return Results(machine, quick, rounds * repeats, in_order)
