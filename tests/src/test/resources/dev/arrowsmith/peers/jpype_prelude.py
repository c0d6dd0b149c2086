"""What every script of JPypeTest starts with."""

import gc
import time

import jpype
import numpy as np
import polars as pl
import pyarrow as pa

import arrowsmith

jpype.startJVM("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1")
ArrowMemory = jpype.JClass("dev.arrowsmith.ArrowMemory")
ArrowException = jpype.JClass("dev.arrowsmith.ArrowException")
Float64Rank1 = jpype.JClass("dev.arrowsmith.array.Float64Rank1")
Float64Rank2 = jpype.JClass("dev.arrowsmith.array.Float64Rank2")
Tick = jpype.JClass("dev.arrowsmith.peers.Tick")
TickArrow = jpype.JClass("dev.arrowsmith.peers.TickArrow")


def columns(start, stop):
    """Returns what Tick.range(start, stop) holds."""
    ids = range(start, stop)
    return {"id": list(ids), "symbol": [f"né {n}" if n % 3 else None for n in ids]}


def raised(call):
    try:
        call()
    except BaseException as error:  # A Rust panic in Polars is no Exception.
        return f"{type(error).__name__}: {error}"
    raise AssertionError("nothing was raised")


def assert_no_leak():
    """Allows a moment, since pyarrow and Polars drop some references on their own threads."""
    deadline = time.monotonic() + 5
    while (live := (ArrowMemory.liveBytes(), ArrowMemory.liveExports(), pa.total_allocated_bytes())) != (0, 0, 0):
        assert time.monotonic() < deadline, f"Java's bytes, Java's exports and pyarrow's bytes are {live}"
        gc.collect()
        time.sleep(0.01)


def run_cases():
    cases = [case for name, case in globals().items() if name.startswith("case_")]
    assert cases
    for case in cases:
        case()
        assert_no_leak()
