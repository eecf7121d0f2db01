// Values are made once for a frame, and freed at their last use, only where no program could tell.
// RUN: python -c "import numpy; numpy.save('%t.npy', numpy.array([1, 20, 300], 'int32'))"

// The operand never changes, but the mask does: 1 + (1 + 20) + (1 + 20 + 300).
// RUN: tilecheck run %s --entry masked_in_a_loop | FileCheck %s --check-prefix=MASKED
// MASKED: result0 = [343]
func.func @masked_in_a_loop() -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %terms = arith.constant dense<[1, 20, 300]> : vector<3xi32>
  %total = scf.for %count = %c1 to %c4 step %c1 iter_args(%so_far = %zero) -> i32 {
    %mask = vector.create_mask %count : vector<3xi1>
    %sum = vector.mask %mask { vector.reduction <add>, %terms : vector<3xi32> into i32 } : vector<3xi1> -> i32
    %next = arith.addi %so_far, %sum : i32
    scf.yield %next : i32
  }
  return %total : i32
}

// Each program gets a copy of its own.
// RUN: tilecheck run %s --entry buffer_of_a_constant --arg %t.npy --grid 3 --threads 1 | FileCheck %s --check-prefix=COPY
// COPY: arg0 = [7, 7, 7]
func.func @buffer_of_a_constant(%out: memref<3xi32>) {
  %seven = arith.constant dense<7> : tensor<i32>
  %buffer = bufferization.to_buffer %seven : tensor<i32> to memref<i32>
  %value = memref.load %buffer[] : memref<i32>
  %id = tile.program_id 0
  memref.store %id, %buffer[] : memref<i32>
  %place = arith.index_cast %id : i32 to index
  memref.store %value, %out[%place] : memref<3xi32>
  return
}

// Every iteration reads a shared output, though none inserts into it.
// RUN: tilecheck run %s --entry reads_a_shared_output --arg %t.npy --arg %t.npy | FileCheck %s --check-prefix=SHARED
// SHARED: arg1 = [2, 40, 600]
func.func @reads_a_shared_output(%in: tensor<?xi32>, %out: memref<3xi32>) {
  %same = scf.forall (%i) in (3) shared_outs(%shared = %in) -> tensor<?xi32> {
    %value = tensor.extract %shared[%i] : tensor<?xi32>
    %twice = arith.addi %value, %value : i32
    memref.store %twice, %out[%i] : memref<3xi32>
  }
  return
}
