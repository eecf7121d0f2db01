"""Logs of mlir-opt that end in the LLVM dialect."""

import re

import pytest
from checking import mlir_opt, tilecheck, write

PROGRAM = """
func.func @main(%x: memref<4x?xf32>, %scale: f32) -> (memref<4xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %columns = memref.dim %x, %c1 : memref<4x?xf32>
  %sums = memref.alloc() {alignment = 64} : memref<4xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %sum = scf.for %j = %c0 to %columns step %c1 iter_args(%total = %zero) -> f32 {
      %element = memref.load %x[%i, %j] : memref<4x?xf32>
      %next = arith.addf %total, %element : f32
      scf.yield %next : f32
    }
    %scaled = arith.mulf %sum, %scale : f32
    memref.store %scaled, %sums[%i] : memref<4xf32>
  }
  return %sums, %columns : memref<4xf32>, index
}
"""
LOWERING = (
    "convert-scf-to-cf,finalize-memref-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,"
    "reconcile-unrealized-casts"
)
WEIGHTS = """
memref.global "private" constant @weights : memref<2xi32> = dense_resource<weights>
func.func @main(%i: index) -> i32 {
  %weights = memref.get_global @weights : memref<2xi32>
  %weight = memref.load %weights[%i] : memref<2xi32>
  return %weight : i32
}
{-# dialect_resources: { builtin: { weights: "0x040000000500000007000000" } } #-}
"""
KERNEL = """
func.func @main(%x: memref<2x32xi32>, %y: memref<2x32xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c2, %sz = %c1)
      workgroup(%tile: memref<2x32xi32, #gpu.address_space<workgroup>>) {
    %own = memref.load %x[%ty, %tx] : memref<2x32xi32>
    memref.store %own, %tile[%ty, %tx] : memref<2x32xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c1, %ty : index
    %value = memref.load %tile[%other, %tx] : memref<2x32xi32, #gpu.address_space<workgroup>>
    memref.store %value, %y[%ty, %tx] : memref<2x32xi32>
    gpu.terminator
  }
  return
}
"""
TO_NVVM = "gpu-kernel-outlining,gpu.module(convert-gpu-to-nvvm),gpu-to-llvm,reconcile-unrealized-casts"


def check(folder, text, pipeline, edit=str, *flags):
    program = write(folder / "program.mlir", text)
    dumps = ["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope", "--mlir-disable-threading"]
    log = write(folder / "passes.log", edit(mlir_opt(program, pipeline, *dumps)))
    return tilecheck("diff", program, "--log", log, "--save", folder / "finding", *flags)


def verdicts(report):
    return {step["verdict"] for step in report["steps"]}


@pytest.mark.parametrize(("text", "pipeline"), [(PROGRAM, LOWERING), (WEIGHTS, LOWERING), (KERNEL, TO_NVVM)])
def test_every_step_is_checked(tmp_path, text, pipeline):
    assert verdicts(check(tmp_path, text, pipeline)) == {"identical"}


def in_last_dump(old, new):
    def edit(log):
        start = log.rindex("// -----// IR Dump")
        return log[:start] + log[start:].replace(old, new)

    return edit


@pytest.mark.parametrize(
    ("edit", "guilty", "verdict"),
    [
        (lambda log: log.replace("llvm.fadd", "llvm.fsub"), "convert-arith-to-llvm", "differs"),
        (in_last_dump('"slt"', '"sle"'), "reconcile-unrealized-casts", "undefined"),
    ],
)
def test_a_fault_is_blamed_and_replays(tmp_path, edit, guilty, verdict):
    report = check(tmp_path, PROGRAM, LOWERING, edit)
    assert (report["guilty"]["pass"], report["verdict"]) == (guilty, verdict)
    assert tilecheck("diff", tmp_path / "finding")["verdict"] == verdict


def test_a_lost_barrier_is_a_race(tmp_path):
    report = check(tmp_path, KERNEL, TO_NVVM, lambda log: re.sub(r" *nvvm\.barrier.*\n", "", log))
    assert (report["guilty"]["pass"], report["kind"]) == ("convert-gpu-to-nvvm", "race")


@pytest.mark.parametrize("op", ["llvm.intr.unheard_of", "rocdl.fmul"])
def test_what_cannot_be_run_is_skipped_and_the_last_line_says_so(tmp_path, op):
    edit = in_last_dump("llvm.fmul", op)
    report = check(tmp_path, PROGRAM, LOWERING, edit)
    assert (report["verdict"], report["steps"][-1]["verdict"]) == ("identical", "skipped")
    assert "through pass 5 of 6; the rest was not checked" in report["text"]
    assert check(tmp_path, PROGRAM, LOWERING, edit, "--strict")["verdict"] == "unchecked"
