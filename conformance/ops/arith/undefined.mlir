// RUN: not tilecheck run %s --entry by_zero 2>&1 | FileCheck %s --check-prefix=BY_ZERO
// BY_ZERO: undefined (division): arith.remui divides by zero
func.func @by_zero() -> (i8) {
  %zero = arith.constant 0 : i8
  %eight = arith.constant 8 : i8
  %r = arith.remui %eight, %zero : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry min_by_minus_one 2>&1 | FileCheck %s --check-prefix=MIN_BY_MINUS_ONE
// MIN_BY_MINUS_ONE: undefined (division): {{.*}}most negative
func.func @min_by_minus_one() -> (i8) {
  %minus = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %r = arith.divsi %min, %minus : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry signed_wrap 2>&1 | FileCheck %s --check-prefix=SIGNED_WRAP
// SIGNED_WRAP: undefined (poison): {{.*}}overflow
// SIGNED_WRAP: made at {{.*}} (arith.addi)
func.func @signed_wrap() -> (i8) {
  %minus = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %r = arith.addi %min, %minus overflow<nsw> : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry unsigned_wrap 2>&1 | FileCheck %s --check-prefix=UNSIGNED_WRAP
// UNSIGNED_WRAP: undefined (poison): {{.*}}overflow
func.func @unsigned_wrap() -> (i8) {
  %zero = arith.constant 0 : i8
  %eight = arith.constant 8 : i8
  %r = arith.subi %zero, %eight overflow<nuw> : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry wide_shift 2>&1 | FileCheck %s --check-prefix=WIDE_SHIFT
// WIDE_SHIFT: undefined (poison): {{.*}}shift
func.func @wide_shift() -> (i8) {
  %minus = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %eight = arith.constant 8 : i8
  %r = arith.shli %minus, %eight : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry inexact 2>&1 | FileCheck %s --check-prefix=INEXACT
// INEXACT: undefined (poison): {{.*}}inexact
func.func @inexact() -> (i8) {
  %minus = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %eight = arith.constant 8 : i8
  %r = arith.divsi %minus, %eight exact : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry out_of_range 2>&1 | FileCheck %s --check-prefix=OUT_OF_RANGE
// OUT_OF_RANGE: undefined (poison): {{.*}}out of range
func.func @out_of_range() -> (i8) {
  %big = arith.constant 128.0 : f32
  %r = arith.fptosi %big : f32 to i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry fast_math 2>&1 | FileCheck %s --check-prefix=FAST_MATH
// FAST_MATH: undefined (poison): {{.*}}nnan
func.func @fast_math() -> (f32) {
  %none = arith.constant 0.0 : f32
  %r = arith.divf %none, %none fastmath<nnan> : f32
  func.return %r : f32
}

// RUN: not tilecheck run %s --entry poison_divisor 2>&1 | FileCheck %s --check-prefix=POISON_DIVISOR
// POISON_DIVISOR: uses poison as its divisor
func.func @poison_divisor() -> (i8) {
  %minus = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %eight = arith.constant 8 : i8
  %bad = arith.shli %minus, %eight : i8
  %r = arith.divui %eight, %bad : i8
  func.return %r : i8
}

// RUN: not tilecheck run %s --entry poison_and_zero 2>&1 | FileCheck %s --check-prefix=POISON_AND_ZERO
// POISON_AND_ZERO: undefined (poison)
func.func @poison_and_zero() -> (i8) {
  %zero = arith.constant 0 : i8
  %minus = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %eight = arith.constant 8 : i8
  %bad = arith.shli %minus, %eight : i8
  %r = arith.andi %bad, %zero : i8
  func.return %r : i8
}

// RUN: tilecheck run %s --entry selected_away 2>&1 | FileCheck %s --check-prefix=SELECTED_AWAY
// SELECTED_AWAY: result0 = [7, 4, 127, 6]
func.func @selected_away() -> (vector<4xi8>) {
  %a = arith.constant dense<[7, -7, 127, -128]> : vector<4xi8>
  %b = arith.constant dense<[2, 2, 1, 3]> : vector<4xi8>
  %far = arith.constant dense<[8, 1, 8, 1]> : vector<4xi8>
  %keep = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  %shifted = arith.shli %b, %far : vector<4xi8>
  %r = arith.select %keep, %shifted, %a : vector<4xi1>, vector<4xi8>
  func.return %r : vector<4xi8>
}
