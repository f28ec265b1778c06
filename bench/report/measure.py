"""Runs volley_bench."""

from __future__ import annotations

import json
import platform
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .ratios import variants
from .results import Machine, Measurement, Results
from .tables import parts_of
from .targets import all_ratios

COUNTERS = ["checked", "wrong", "disagree", "settled_for_volley", "settled_for_peer"]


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


def workloads_with(available: list[str], ending: str) -> list[str]:
    return [benchmark.removesuffix(ending) for benchmark in available if benchmark.endswith(ending)]


def describe_machine(program: Path, available: list[str]) -> Machine:
    report = run_benchmarks(program, available[:1], "--benchmark_min_time=0.001", "--check_rows=0")
    context = report["context"]
    return Machine(
        cpu=cpu_name(),
        system=platform.system(),
        compiler=context["volley_compiler"].replace("GNU", "GCC"),
        isas=context["volley_isas"].split(),
        threads=int(context["volley_threads"]),
        skipped_peers=context.get("skipped_peers", "").split(),
        workloads=workloads_with(available, "/volley_f32/4096"),
        usual_workloads=workloads_with(available, "/volley_f32/30"),
        worst_rows=[benchmark for benchmark in available if "/worst_of_" in benchmark],
    )


def kernel_of(benchmark: str) -> str:
    return benchmark.split("/", maxsplit=1)[0]


@dataclass(frozen=True)
class Requests(Results):
    """Results with no figures, which note the ones that are asked for."""

    asked: set[str] = field(default_factory=set)

    def ns(self, benchmark: str) -> float | None:
        self.asked.add(benchmark)
        return None


def plan(available: list[str], machine: Machine, quick: bool) -> dict[str, list[str]]:
    """Benchmarks by kernel. Interleaving all kernels at once would hold gigabytes of rows."""
    requests = Requests(machine, quick, 0, {})
    for _, _, render in parts_of(requests):
        render(requests)
    groups = defaultdict(set)
    for benchmark in requests.asked:
        groups[kernel_of(benchmark)].add(benchmark)
    # The two sides of a ratio are interleaved, even if they belong to different kernels.
    for ratio in all_ratios():
        for variant in variants(machine):
            groups[kernel_of(ratio.subject.workload)].add(ratio.baseline.benchmark(variant))
    ordered = {
        kernel: [benchmark for benchmark in available if benchmark in groups[kernel]]
        for kernel in dict.fromkeys(map(kernel_of, available))
    }
    return {kernel: names for kernel, names in ordered.items() if names}


def can_stall(benchmark: str) -> bool:
    return "_threads" in benchmark or "_busy" in benchmark


def summarise(runs: list[Any]) -> dict[str, Measurement]:
    repeats = defaultdict(list)
    for entry in runs:
        if entry.get("error_occurred"):
            raise RuntimeError(f"{entry['name']}: {entry['error_message']}")
        if entry["run_type"] == "iteration":
            repeats[entry["name"]].append(entry)
    measurements = {}
    for benchmark, entries in repeats.items():
        # A median would hide the stalls that a game feels.
        average = statistics.fmean if can_stall(benchmark) else statistics.median
        measurements[benchmark] = Measurement(
            average([entry["ns_per_row"] for entry in entries]),
            {counter: round(entries[0][counter]) for counter in COUNTERS if counter in entries[0]},
        )
    return measurements


def measure(program: Path, quick: bool) -> Results:
    # A shared machine has slow spells of many seconds, so the repeats are spread over rounds.
    rounds, repeats, check_rows = (1, 3, 4096) if quick else (3, 2, 16_384)
    available = run(program, "--benchmark_list_tests=true").split()
    machine = describe_machine(program, available)
    groups = plan(available, machine, quick)
    runs = []
    schedule = [(round_, kernel) for round_ in range(rounds) for kernel in groups]
    for number, (round_, kernel) in enumerate(schedule, start=1):
        names = groups[kernel]
        print(f"[{number}/{len(schedule)}] {kernel}: {len(names)} benchmarks", file=sys.stderr)
        report = run_benchmarks(
            program,
            names,
            f"--benchmark_repetitions={repeats}",
            "--benchmark_min_time=0.02",
            "--benchmark_enable_random_interleaving=true",
            f"--check_rows={check_rows if round_ == 0 else 0}",
        )
        runs += report["benchmarks"]
    measured = summarise(runs)
    in_order = {benchmark: measured[benchmark] for benchmark in available if benchmark in measured}
    return Results(machine, quick, rounds * repeats, in_order)
