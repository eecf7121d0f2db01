// RUN: tilecheck run %s --entry unchosen | FileCheck %s
// RUN: not tilecheck run %s --entry returned 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not tilecheck run %s --entry reached 2>&1 | FileCheck %s --check-prefix=REACHED

// CHECK: result0 = [1, 2]
func.func @unchosen() -> vector<2xi32> {
  %poison = ub.poison : vector<2xi32>
  %value = arith.constant dense<[1, 2]> : vector<2xi32>
  %false = arith.constant false
  %chosen = arith.select %false, %poison, %value : vector<2xi32>
  return %chosen : vector<2xi32>
}

// POISON: undefined (poison)
func.func @returned() -> f32 {
  %poison = ub.poison : f32
  return %poison : f32
}

// REACHED: undefined (unreachable)
func.func @reached() {
  ub.unreachable
}
