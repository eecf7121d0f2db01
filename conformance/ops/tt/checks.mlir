// RUN: tilecheck run %s --entry print 2>&1 | FileCheck %s --check-prefix=PRINT
// RUN: tilecheck run %s --entry assert --arg 4
// RUN: not tilecheck run %s --entry assert --arg 3 | FileCheck %s --check-prefix=ASSERT
// RUN: tilecheck run %s --entry promises --arg 8 --arg 16
// RUN: not tilecheck run %s --entry promises --arg 9 --arg 16 | FileCheck %s --check-prefix=DIVISIBILITY
// RUN: not tilecheck run %s --entry promises --arg 8 --arg 10 | FileCheck %s --check-prefix=CONTIGUITY

// PRINT: pid (0, 0, 0) idx (0) x: 4294967295
// PRINT: pid (0, 0, 0) idx (1) x: 2
// PRINT: pid (0, 0, 0) idx () y: 0x3fc00000
// PRINT: pid (0, 0, 0) done
tt.func @print() {
  %x = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %y = arith.constant 1.5 : f32
  tt.print " x: " {hex = false, isSigned = array<i32: 0>} : %x : tensor<2xi32>
  tt.print " y: " {hex = true, isSigned = array<i32: 0>} : %y : f32
  tt.print " done" {hex = false, isSigned = array<i32>}
  tt.return
}

// ASSERT: undefined (assert): {{.*}}too large
// ASSERT: lane 3
tt.func @assert(%limit: i32) {
  %lanes = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %limits = tt.splat %limit : i32 -> tensor<4xi32>
  %fits = arith.cmpi slt, %lanes, %limits : tensor<4xi32>
  tt.assert %fits, "too large" : tensor<4xi1>
  tt.return
}

// DIVISIBILITY: undefined (promise): {{.*}}gives 9, {{.*}}tt.divisibility = 4
// CONTIGUITY: undefined (promise): {{.*}}gives 0, {{.*}}tt.contiguity = 4
func.func @promises(%start: i32, %size: i32) -> tensor<4xi32> {
  %lanes = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %starts = tt.splat %start : i32 -> tensor<4xi32>
  %sizes = tt.splat %size : i32 -> tensor<4xi32>
  %0 = arith.addi %starts, %lanes {tt.divisibility = dense<4> : tensor<1xi32>} : tensor<4xi32>
  %1 = arith.remsi %0, %sizes {tt.contiguity = dense<4> : tensor<1xi32>} : tensor<4xi32>
  return %1 : tensor<4xi32>
}
