// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main
// RUN: not tilecheck run %s --entry shared_cell 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: not tilecheck run %s --entry overlapping_slices 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: undefined (race)

func.func @main() -> (index, index, index, tensor<5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  // i is 1 or 3, and j is 2, 3 or 4: 5 + 4 * 9, and 3 * 4.
  // CHECK: result0 = [41]
  // CHECK: result1 = [12]
  %both:2 = scf.parallel (%i, %j) = (%c1, %c2) to (%c5, %c5) step (%c2, %c1) init (%c5, %c0) -> (index, index) {
    %product = arith.muli %i, %j : index
    scf.reduce(%product, %product : index, index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }, {
    ^bb0(%a: index, %b: index):
      %most = arith.maxsi %a, %b : index
      scf.reduce.return %most : index
    }
  }
  // The spelling of MLIR 17 and earlier.
  // CHECK: result2 = [24]
  %factorial = scf.parallel (%i) = (%c1) to (%c5) step (%c1) init (%c1) -> index {
    scf.reduce(%i) : index {
    ^bb0(%a: index, %b: index):
      %product = arith.muli %a, %b : index
      scf.reduce.return %product : index
    }
    scf.yield
  }
  // CHECK: result3 = [9, 1, 9, 3, 9]
  %nines = arith.constant dense<9> : tensor<5xindex>
  %filled = scf.forall (%i) = (1) to (%c5) step (2) shared_outs(%out = %nines) -> tensor<5xindex> {
    %part = tensor.from_elements %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xindex> into tensor<5xindex>
    }
  }
  return %both#0, %both#1, %factorial, %filled : index, index, index, tensor<5xindex>
}

func.func @shared_cell() {
  %cell = memref.alloca() : memref<index>
  scf.forall (%i) in (2) { memref.store %i, %cell[] : memref<index> }
  return
}

func.func @overlapping_slices() -> tensor<3xindex> {
  %empty = tensor.empty() : tensor<3xindex>
  %filled = scf.forall (%i) in (2) shared_outs(%out = %empty) -> tensor<3xindex> {
    %part = tensor.from_elements %i, %i : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xindex> into tensor<3xindex>
    }
  }
  return %filled : tensor<3xindex>
}
