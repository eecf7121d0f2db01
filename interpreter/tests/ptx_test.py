"""Runs small PTX kernels: their results against NumPy, and what is found in those that are wrong."""

import functools
import json
import subprocess
from fractions import Fraction

import numpy as np
import pytest

from interpreter.tests.launch_ptx import KERNEL, launch_kernel

WORDS = np.array([0, 1, -1, 7, 31, 0x12345678, -0x789ABCDF, 2**31 - 1, -(2**31), 0x80FF00], np.int32)


@pytest.fixture
def launch(tmp_path):
    return functools.partial(launch_kernel, tmp_path)


def wrap(value):
    return (value + 2**31) % 2**32 - 2**31


def quotient(a, b):
    return int(Fraction(a, b))


def as_bytes(word, dtype):
    return np.array([word], np.int32).view(dtype).astype(int)


INTEGER_INSTRUCTIONS = {
    "div.s32 r2, r0, r1;": quotient,
    "rem.s32 r2, r0, r1;": lambda a, b: a - quotient(a, b) * b,
    "div.u32 r2, r0, r1;": lambda a, b: (a % 2**32) // (b % 2**32),
    "rem.u32 r2, r0, r1;": lambda a, b: (a % 2**32) % (b % 2**32),
    "bfind.u32 r2, r0;": lambda a, _: (a % 2**32).bit_length() - 1,
    "bfind.s32 r2, r0;": lambda a, _: (a if a >= 0 else ~a).bit_length() - 1,
    "bfind.shiftamt.u32 r2, r0;": lambda a, _: 32 - (a % 2**32).bit_length() if a else -1,
    "dp4a.s32.u32 r2, r0, r1, 5;": lambda a, b: 5 + int(as_bytes(a, np.int8) @ as_bytes(b, np.uint8)),
    "cvt.sat.s8.s32 r2, r0;": lambda a, _: min(max(a, -128), 127),
    "cvt.sat.u16.s32 r2, r0;": lambda a, _: min(max(a, 0), 65535),
    "set.lt.u32.s32 r2, r0, r1;": lambda a, b: -(a < b),
    "setp.gt.s32 p, r0, 0; setp.lt.xor.u32 p|q, r0, r1, p; selp.b32 r2, 1, 0, q;": (
        lambda a, b: (a % 2**32 >= b % 2**32) ^ (a > 0)
    ),
    "add.cc.u32 r3, r0, r1; addc.u32 r2, 0, 0;": lambda a, b: (a % 2**32 + b % 2**32) >> 32,
    "sub.cc.u32 r3, r0, r1; subc.u32 r2, 0, 0;": lambda a, b: -(a % 2**32 < b % 2**32),
    "testp.finite.f32 p, r0; selp.b32 r2, 1, 0, p;": lambda a, _: a >> 23 & 255 != 255,
}


@pytest.mark.parametrize("text", INTEGER_INSTRUCTIONS)
def test_integer_instructions(launch, text):
    pairs = np.array([(a, b) for a in WORDS for b in WORDS if b], np.int32)
    body = f"ld.global.v2.b32 {{r0, r1}}, [own_x]; {text} st.global.b32 [own_y], r2;"
    _, y = launch(body, pairs, threads=len(pairs), stride=8)
    assert y[:, 0].tolist() == [wrap(INTEGER_INSTRUCTIONS[text](a, b)) for a, b in pairs.tolist()]


def test_a_fused_product_rounds_once(launch):
    x = np.random.default_rng(0).standard_normal((256, 4)).astype(np.float32)
    x[:, 2] = -x[:, 0] * x[:, 1]
    body = "ld.global.v4.b32 {r0, r1, r2, r3}, [own_x]; fma.rn.f32 r4, r0, r1, r2; st.global.b32 [own_y], r4;"
    _, y = launch(body, x, threads=256, stride=16)
    # What the product's rounding lost is exact in f32.
    wide = x.astype(np.float64)
    assert y[:, 0].tolist() == (wide[:, 0] * wide[:, 1] + wide[:, 2]).tolist() and y.any()


def test_a_symmetric_clamp_has_the_sign_of_a_product(launch):
    x = np.array([[-5, 2], [1, 2], [-1, -2], [7, -3]], np.float32)
    body = "ld.global.v2.b32 {r0, r1}, [own_x]; min.xorsign.abs.f32 r2, r0, r1; st.global.b32 [own_y], r2;"
    assert launch(body, x, threads=4, stride=8)[1][:, 0].tolist() == [-2, 1, 1, -3]


LANES = np.arange(32)
COLLECTIVES = {
    "shfl.sync.up.b32 r0, thread, 3, 0, -1;": np.where(LANES < 3, LANES, LANES - 3),
    "shfl.sync.down.b32 r0, thread, 3, 0x181F, -1;": np.where(LANES % 8 > 4, LANES, LANES + 3),
    "shfl.sync.idx.b32 r0, thread, 2, 0x181F, -1;": LANES // 8 * 8 + 2,
    "setp.lt.u32 p, thread, 8; selp.b32 r1, 255, -256, p; redux.sync.max.u32 r0, thread, r1;": (
        np.where(LANES < 8, 7, 31)
    ),
    "setp.eq.u32 p, thread, 5; vote.sync.any.pred q, p, -1; selp.b32 r0, 1, 0, q;": LANES * 0 + 1,
}


@pytest.mark.parametrize("text", COLLECTIVES)
def test_collectives(launch, text):
    assert launch(f"{text} st.global.b32 [own_y], r0;", threads=32)[1].tolist() == COLLECTIVES[text].tolist()


def test_a_product_follows_the_fragments_of_the_isa(launch):
    random = np.random.default_rng(0)
    a, b = random.integers(-4, 5, (16, 16)), random.integers(-4, 5, (16, 8))
    x = np.zeros((32, 16), np.float16)
    for lane, i in np.ndindex(32, 8):
        row, pair = lane // 4, lane % 4 * 2 + i % 2
        x[lane, i] = a[row + i // 2 % 2 * 8, pair + i // 4 * 8]
        x[lane, 8 + i] = b[pair + i // 2 % 2 * 8, row]
    body = """ld.global.v4.b32 {r0, r1, r2, r3}, [own_x]; ld.global.v2.b32 {r4, r5}, [own_x + 16]; mov.b32 r6, 0;
        mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {r8, r9, r10, r11}, {r0, r1, r2, r3}, {r4, r5},
            {r6, r6, r6, r6};
        st.global.v4.b32 [own_y], {r8, r9, r10, r11};"""
    sums = launch(body, x, threads=32, stride=32)[1].view(np.float32)
    for lane, i in np.ndindex(32, 4):
        assert sums[lane, i] == (a @ b)[lane // 4 + i // 2 * 8, lane % 4 * 2 + i % 2]


SWAP = "st.shared.b32 [at], thread; {} xor.b32 r1, at, 128; ld.shared.b32 r0, [r1]; st.global.b32 [own_y], r0;"
UPDATE = "ld.global.b32 r0, [y]; setp.eq.u32 p, thread, 0; add.s32 r0, r0, 1; @p st.global.b32 [y], r0;"
WRONG = {
    "shared race": (SWAP.format(""), "race"),
    "a shuffle orders nothing": (SWAP.format("shfl.sync.idx.b32 r2, thread, 0, 31, -1;"), "race"),
    "global race": ("st.global.b32 [y], thread;", "race"),
    "a racing load that is used": (UPDATE + "@!p st.global.b32 [own_y], r0;", "race"),
    "past a buffer": ("st.global.b32 [own_y + 4], thread;", "out-of-bounds"),
    "past shared memory": ("st.shared.b32 [at + 800], thread;", "out-of-bounds"),
    "misaligned": ("ld.global.v2.b32 {r0, r1}, [own_x]; st.global.b32 [own_y], r0;", "misaligned"),
    "unwritten shared memory": ("ld.shared.b32 r0, [at]; st.global.b32 [own_y], r0;", "poison"),
    "unwritten register": ("st.global.b32 [own_y], r7;", "poison"),
    "two barriers": ("setp.lt.u32 p, thread, 32; @p bar.sync 1; @!p bar.sync 2;", "deadlock"),
    "trap": ("setp.eq.u32 p, thread, 40; @p trap;", "assert"),
}


@pytest.mark.parametrize("name", WRONG)
def test_findings(launch, name):
    body, kind = WRONG[name]
    report, _ = launch(body)
    assert (report["verdict"], report.get("kind")) == ("undefined", kind), report


def test_a_barrier_orders_warps(launch):
    assert launch(SWAP.format("bar.sync 0;"))[1].tolist() == [thread ^ 32 for thread in range(64)]


def test_a_racing_load_that_nothing_uses_is_harmless(launch):
    assert launch(UPDATE)[1][0] == 1


def test_a_whole_warp_loads_before_it_stores(launch):
    body = UPDATE + "@!p st.global.b32 [own_y], r0;"
    assert launch(body, threads=32, directives=".reqntid 32")[1].tolist() == [1] * 32
    assert launch(body, threads=32)[0]["kind"] == "race"
    assert launch(body, threads=64, directives=".reqntid 64")[0]["kind"] == "race"


def test_threads_that_store_nothing_may_branch_on_a_racing_load(launch):
    body = """ld.global.b32 r0, [y]; setp.gt.s32 p, r0, 5; @p bra end;
        setp.lt.u32 q, thread, {}; add.s32 r1, thread, 9; @q st.global.b32 [own_y], r1; end:"""
    assert launch(body.format(1))[1][0] == 9
    assert launch(body.format(2))[0]["kind"] == "race"


def test_blocks_race_unless_they_use_atomics(launch):
    assert launch("red.global.add.u32 [y], 1;", flags=["--grid", "3"])[1][0] == 192
    report, _ = launch("mov.u32 r0, %ctaid.x; st.global.b32 [own_y], r0;", flags=["--grid", "3"])
    assert report["kind"] == "race"


def test_a_loop_around_a_swap_may_start_from_a_plain_load(launch):
    body = """ld.global.b32 r0, [y];
        again: mov.b32 r1, r0; add.s32 r2, r1, thread; atom.global.cas.b32 r0, [y], r1, r2;
        setp.ne.b32 p, r0, r1; @p bra again;"""
    assert launch(body, flags=["--grid", "2"])[1][0] == 2 * sum(range(64))


def test_dynamic_shared_memory_has_the_size_that_is_given(launch):
    body = "mov.u32 r0, more; mad.lo.u32 r0, thread, 4, r0; st.shared.b32 [r0], thread;"
    outside = ".extern .shared .align 16 .b8 more[];"
    assert launch(body, outside=outside, flags=["--shared", "256"])[0]["verdict"] == "ok"
    assert launch(body, outside=outside, flags=["--shared", "252"])[0]["kind"] == "out-of-bounds"


def test_a_race_names_both_threads_and_the_source_line(launch):
    report, _ = launch(".loc 1 12 4\n" + SWAP.format(""), outside='.file 1 "swap.py"')
    assert report["message"].count("swap.py:12:4") == 2
    assert "thread 32" in report["message"] and "thread 0" in report["message"]


@pytest.mark.parametrize("text", ["tcgen05.fence::before_thread_sync;", "add.s32.odd r0, thread, 1;"])
def test_an_unknown_instruction_is_unchecked(launch, text):
    report, _ = launch(text)
    assert report["verdict"] == "unchecked" and text.split()[0].rstrip(";") in report["message"]


TICKETS = """tt.func public @kernel(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>) {{
  %lanes = tt.make_range {{start = 0 : i32, end = 32 : i32}} : tensor<32xi32>
  %step = arith.constant dense<{step}> : tensor<32xi32>
  %offsets = arith.muli %lanes, %step : tensor<32xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<32x!tt.ptr<i32>>
  %counters = tt.addptr %xs, %offsets : tensor<32x!tt.ptr<i32>>, tensor<32xi32>
  %one = arith.constant dense<1> : tensor<32xi32>
  %tickets = tt.atomic_rmw add, relaxed, gpu, %counters, %one
    : (tensor<32x!tt.ptr<i32>>, tensor<32xi32>) -> tensor<32xi32>
  %ys = tt.splat %y : !tt.ptr<i32> -> tensor<32x!tt.ptr<i32>>
  %places = tt.addptr %ys, %lanes : tensor<32x!tt.ptr<i32>>, tensor<32xi32>
  tt.store %places, %tickets : tensor<32x!tt.ptr<i32>>
  tt.return
}}
"""


@pytest.mark.parametrize(("step", "counter", "verdict"), [(0, "x", "unchecked"), (1, "own_x", "differs")])
def test_only_contended_atomics_may_give_their_results_in_another_order(tmp_path, step, counter, verdict):
    body = f"""atom.global.add.u32 r0, [{counter}], 1;
      xor.b32 r1, thread, 31; mad.wide.u32 w0, r1, 4, y; st.global.b32 [w0], r0;"""
    (tmp_path / "before.mlir").write_text(TICKETS.format(step=step))
    (tmp_path / "after.ptx").write_text(KERNEL.format(body=body, stride=4, outside="", directives=".reqntid 32"))
    np.save(tmp_path / "x.npy", np.arange(32, dtype=np.int32))
    command = ["tilecheck", "diff", "before.mlir", "after.ptx", "--arg", "x.npy", "--arg", "x.npy", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout)["verdict"] == verdict
