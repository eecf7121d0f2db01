"""A pass must keep the barriers that order one program's accesses to global memory."""

import pytest

STORE = "tt.store %there, %value : !P"
LOAD = "%again = tt.load %here : !Q"


def blocked(size_per_thread):
    fields = f"sizePerThread = [{size_per_thread}], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]"
    return f", #ttg.blocked<{{{fields}}}>"


def through_memory(first, second, *lines):
    pointers = "ttg.convert_layout {} : !P -> !Q" if first else "tt.bitcast {} : !P -> !Q"
    body = "\n".join(lines)
    return f"""
    !I = tensor<512xi32{first}>
    !P = tensor<512x!tt.ptr<i32>{first}>
    !Q = tensor<512x!tt.ptr<i32>{second}>
    tt.func public @f(%scratch: !tt.ptr<i32>, %out: !tt.ptr<i32>) {{
      %value = tt.make_range {{start = 0 : i32, end = 512 : i32}} : !I
      %scratches = tt.splat %scratch : !tt.ptr<i32> -> !P
      %outs = tt.splat %out : !tt.ptr<i32> -> !P
      %there = tt.addptr %scratches, %value : !P, !I
      %to = tt.addptr %outs, %value : !P, !I
      %here = {pointers.format("%there")}
      %result = {pointers.format("%to")}
      {body}
      tt.store %result, %again : !Q
      tt.return
    }}"""


@pytest.mark.parametrize("accesses", [(STORE, LOAD), (LOAD, STORE)])
@pytest.mark.parametrize(
    ("layouts", "verdict"),
    [((blocked(1), blocked(4)), "differs"), ((blocked(4), blocked(4)), "identical"), (("", ""), "unchecked")],
)
def test_a_dropped_barrier_matters_unless_each_thread_keeps_to_itself(tilecheck, accesses, layouts, verdict):
    before = through_memory(*layouts, accesses[0], "gpu.barrier", accesses[1])
    report = tilecheck.diff(before, through_memory(*layouts, *accesses))
    assert report["verdict"] == verdict
    assert verdict == "identical" or "barrier" in report["steps"][0]["message"]


def test_a_load_may_not_move_across_a_barrier(tilecheck):
    layouts = blocked(1), blocked(4)
    before = through_memory(*layouts, STORE, "gpu.barrier", LOAD)
    assert tilecheck.diff(before, through_memory(*layouts, STORE, LOAD, "gpu.barrier"))["verdict"] == "differs"


def test_one_of_two_barriers_may_go(tilecheck):
    layouts = blocked(1), blocked(4)
    before = through_memory(*layouts, STORE, "gpu.barrier", "gpu.barrier", LOAD)
    assert tilecheck.diff(before, through_memory(*layouts, STORE, "gpu.barrier", LOAD))["verdict"] == "identical"


def test_a_new_layout_is_not_blamed_for_a_barrier_that_was_never_there(tilecheck):
    before = through_memory(blocked(4), blocked(4), "gpu.barrier", STORE, LOAD)
    assert tilecheck.diff(before, through_memory(blocked(1), blocked(4), STORE, LOAD))["verdict"] == "identical"


def test_masked_lanes_touch_nothing(tilecheck):
    layouts = blocked(1), blocked(4)
    masked = f"%none = arith.constant dense<false> : tensor<512xi1{layouts[0]}>\ntt.store %there, %value, %none : !P"
    before = through_memory(*layouts, masked, "gpu.barrier", LOAD)
    assert tilecheck.diff(before, through_memory(*layouts, masked, LOAD))["verdict"] == "identical"


def test_a_descriptor_load_that_crosses_a_barrier_is_not_clean(tilecheck):
    load = """%size = arith.constant 512 : i32
      %stride = arith.constant 1 : i64
      %zero = arith.constant 0 : i32
      %block = tt.make_tensor_descriptor %scratch, [%size], [%stride] : !tt.ptr<i32>, !tt.tensordesc<tensor<512xi32>>
      %again = tt.descriptor_load %block[%zero] : !tt.tensordesc<tensor<512xi32>> -> !I"""
    before = through_memory("", "", STORE, "gpu.barrier", load)
    report = tilecheck.diff(before, through_memory("", "", STORE, load, "gpu.barrier"))
    assert report["verdict"] == "unchecked" and "barrier" in report["steps"][0]["message"]
