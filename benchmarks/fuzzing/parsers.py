"""Fuzzes each reader with atheris: python -m benchmarks.fuzzing.parsers [TARGET...] [--seconds 45]

It prints a line of JSON for each, and exits 1 after any finding. Those are kept in `--folder`,
each beside its traceback, and `--replay FILE` gives one to its target again.
"""

import argparse
import json
import logging
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

import atheris

from benchmarks.fuzzing.mutations import in_words
from benchmarks.fuzzing.target import Target

SLOW_SECONDS = 1
LONGEST = 200_000  # bytes, which is what a visitor may upload


def targets() -> dict[str, Callable[[], Target]]:
    from benchmarks.fuzzing import files, puzzle_lists, records, rooms

    return files.TARGETS | puzzle_lists.TARGETS | records.TARGETS | rooms.TARGETS


class Run(logging.Handler):
    """It goes on after a finding, and keeps the first input for each place that fails."""

    def __init__(self, name: str, target: Target, seconds: float) -> None:
        super().__init__(logging.ERROR)
        self.name, self._target, self._seconds = name, target, seconds
        self._counts = Counter(executions=0, accepted=0)
        self._findings: list[str] = []
        self._data, self._slowest, self._began = b"", 0.0, time.process_time()
        logging.getLogger().addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        self._failed(error or RuntimeError(record.getMessage()))

    def _failed(self, error: BaseException) -> None:
        ours = [f for f in traceback.extract_tb(error.__traceback__) if "spinword" in f.filename]
        place = f"{Path(ours[-1].filename).stem}-{ours[-1].lineno}" if ours else "elsewhere"
        self._keep(f"{type(error).__name__}-{place}", "".join(traceback.format_exception(error)))

    def _keep(self, finding: str, detail: str) -> None:
        if finding not in self._findings:
            self._findings.append(finding)
            Path(f"{finding}.input").write_bytes(self._data)
            Path(f"{finding}.txt").write_text(detail, "utf-8", "backslashreplace")

    def one(self, data: bytes) -> None:
        from spinword.errors import Problem

        self._data, began = data, time.process_time()
        self._counts["executions"] += 1
        try:
            self._target.read(data)
            self._counts["accepted"] += 1
        except Problem:
            pass
        except Exception as error:
            self._failed(error)
        took = time.process_time() - began
        self._slowest = max(self._slowest, took)
        if took > SLOW_SECONDS:
            self._keep(f"slow-{len(data)}", f"{took:.1f} s, under instrumentation")
        if time.process_time() - self._began > self._seconds:
            self._end()

    def _end(self) -> None:
        """libFuzzer counts the time of day, which says little on a busy machine."""
        found = {"slowest_seconds": round(self._slowest, 2), "findings": self._findings}
        self._target.close()
        print(json.dumps({"target": self.name, **self._counts, **found}), flush=True)
        os._exit(bool(self._findings))

    def mutate(self, data: bytes, most: int, seed: int) -> bytes:
        random = Random(seed)
        if random.random() < 0.3:  # most of what libFuzzer keeps is refused at once
            data = random.choice(self._target.seeds)
        if random.random() < 0.2:
            return atheris.Mutate(data, min(most, len(data) + 64))
        pair = data, random.choice(self._target.seeds)
        text, other = (each.decode(errors="surrogateescape") for each in pair)
        change = self._target.in_form if random.random() < 0.8 else in_words
        try:
            changed = change(text, other, random)
        except (ValueError, RecursionError):
            changed = in_words(text, other, random)
        return changed.encode(errors="surrogateescape")[:most]


def fuzz(name: str, target: Target, seconds: float, seed: int) -> None:
    (corpus := Path("corpus")).mkdir(exist_ok=True)
    for number, data in enumerate(target.seeds):
        (corpus / str(number)).write_bytes(data)
    with Path("libfuzzer.log").open("w") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    run = Run(name, target, seconds)
    flags = [f"-max_len={LONGEST}", f"-seed={seed}", "-timeout=120", "-len_control=0"]
    atheris.Setup([name, str(corpus), *flags], run.one, custom_mutator=run.mutate)
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET")
    parser.add_argument("--seconds", type=float, default=45, help="of CPU, for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, help="for findings, and the inputs to go on from")
    parser.add_argument("--replay", type=Path)
    asked = parser.parse_args()
    with atheris.instrument_imports(include=["nothing" if asked.replay else "spinword"]):
        known = targets()
    if unknown := set(asked.names) - set(known):
        parser.error(f"there is no target {unknown.pop()}: use {', '.join(known)}")
    replayed = asked.replay and asked.replay.read_bytes()
    folder, failed = (asked.folder or Path(tempfile.mkdtemp(prefix="fuzz-"))).absolute(), False
    print(f"Findings are kept in {folder}", file=sys.stderr)
    for name in asked.names or known:
        (folder / name).mkdir(parents=True, exist_ok=True)
        if not (child := os.fork()):  # libFuzzer runs once in a process
            os.chdir(folder / name)
            if asked.replay:
                Run(name, known[name](), 0).one(replayed)
            fuzz(name, known[name](), asked.seconds, asked.seed)
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            failed = True
            print(f"{name} ended with {status}: see {folder / name}", file=sys.stderr)
    sys.exit(failed)


if __name__ == "__main__":
    main()
