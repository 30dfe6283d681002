#!/usr/bin/env python3
"""Measures the runner on one GPU, beside PyTorch and plain mpirun in the same run.

torchrun and mpirun must be on the PATH. Give --nccl the library that PyTorch uses.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SOCKETS = {"NCCL_SOCKET_IFNAME": "lo", "NCCL_IB_DISABLE": "1", "NCCL_NET": "Socket"}


def peak_megabytes(pid: int) -> float:
    """Of the process itself: rusage would count the ranks too."""
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1]) / 1000
    return 0


def measure_run(command: list[str]) -> tuple[float, float]:
    """Seconds, and the runner's peak memory."""
    started, peak = time.monotonic(), 0.0
    with subprocess.Popen(command, stdout=sys.stderr) as runner:
        while runner.poll() is None:
            peak = max(peak, peak_megabytes(runner.pid))
            time.sleep(0.02)
    if runner.returncode != 0:
        sys.exit(f"the run did not pass: status {runner.returncode}")
    return time.monotonic() - started, peak


def launch_to_verdict(run: list[str], case: str, samples: int) -> dict[str, float]:
    """The median for the case's fault and for its twin, each with the GPU to itself."""
    command = [*run, f"{case}/fault", "--jobs", "1", "--repeat", str(samples), "--json"]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {
        result["variant"]: statistics.median(each["seconds"] for each in result["attempts"])
        for result in report["results"]
    }


def timed(command: list[str], env: dict[str, str], proof: str) -> float:
    started = time.monotonic()
    done = subprocess.run(
        command, env={**os.environ, **env}, capture_output=True, text=True, check=False, timeout=300
    )
    seconds = time.monotonic() - started
    if proof not in done.stdout + done.stderr:
        sys.exit(f"{command[0]} did not print '{proof}':\n{done.stdout}{done.stderr}")
    return seconds


def pytorch_error() -> float:
    timed(["torchrun", "--help"], {}, "usage")  # so that its files are cached, as the runner's are
    command = ["torchrun", "--nproc-per-node", "2", "--master-addr", "127.0.0.1"]
    return timed([*command, str(EXAMPLES / "duplicate_gpu.py")], SOCKETS, "Duplicate GPU detected")


def plain_mpirun(runner: Path, nccl: Path, samples: int) -> float:
    homes = [runner.parent / "lib/nccl-repro", runner.parent.parent / "lib/nccl-repro"]
    program = next(home for home in homes if home.is_dir()) / "bin/duplicate-gpu"
    rank = 'exec env NCCL_HOSTID=host$OMPI_COMM_WORLD_RANK LD_PRELOAD="$1" "$0" fixed'
    command = ["mpirun", "--allow-run-as-root", "-n", "2", "sh", "-c", rank]
    command += [str(program), str(nccl)]
    return statistics.median(timed(command, SOCKETS, "rank 1: ok") for _ in range(samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", type=Path, help="the nccl-repro program")
    parser.add_argument("--nccl", type=Path, required=True, help="a libnccl.so.2")
    parser.add_argument("--other-nccl", help="another release's, for the cases that need two")
    parser.add_argument("--tags", nargs="*", default=["check", "quick"], help="the tags to time")
    parser.add_argument("--samples", type=int, default=3)
    parser.add_argument("--out", help="keep the whole catalog's run in this folder")
    options = parser.parse_args()
    runner, nccl = options.runner.resolve(), options.nccl.resolve()
    run = [str(runner), "run", "--require", "gpu", "--nccl", str(nccl)]
    run += ["--other-nccl", options.other_nccl] if options.other_nccl else []

    keep = ["--out", options.out] if options.out else []
    seconds, peak = measure_run([*run, "--disruptive", *keep])
    print(f"whole catalog: {seconds:.1f} s\nrunner's peak memory: {peak:.1f} MB", flush=True)
    for tag in options.tags:
        print(f"the tag {tag}: {measure_run([*run, '--tag', tag])[0]:.1f} s", flush=True)
    ours = launch_to_verdict(run, "duplicate-gpu", options.samples)
    plain = plain_mpirun(runner, nccl, options.samples)
    print(f"healthy variant: {ours['fixed']:.2f} s; plain mpirun: {plain:.2f} s", flush=True)
    hang = launch_to_verdict(run, "cross-group-deadlock", options.samples)["fault"]
    print(f"hang variant: {hang:.2f} s", flush=True)
    error, pytorch = ours["fault"], pytorch_error()
    print(f"error variant: {error:.2f} s; PyTorch: {pytorch:.2f} s; {pytorch / error:.1f} times")


if __name__ == "__main__":
    main()
