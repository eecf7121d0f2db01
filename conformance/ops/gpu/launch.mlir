// RUN: tilecheck run %s --entry reverse_in_blocks | FileCheck %s --check-prefix=REVERSE
// RUN: sed '/gpu.barrier$/d' %s | not tilecheck run - --entry reverse_in_blocks | FileCheck %s --check-prefix=RACE
// RUN: tilecheck run %s --entry ids | FileCheck %s --check-prefix=IDS
// RUN: tilecheck run %s --entry number_threads --arg 2 | FileCheck %s --check-prefix=NUMBERS
// RUN: not tilecheck run %s --entry number_threads --arg 3 | FileCheck %s --check-prefix=OUTSIDE

module attributes {gpu.container_module} {
  // REVERSE: result0 = [3, 2, 1, 0, 7, 6, 5, 4]
  // RACE: undefined (race)
  func.func @reverse_in_blocks() -> memref<8xindex> {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %out = memref.alloc() : memref<8xindex>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
        threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
        workgroup(%tile: memref<4xindex, #gpu.address_space<workgroup>>) {
      %first = arith.muli %bx, %sx : index
      %own = arith.addi %first, %tx : index
      memref.store %own, %tile[%tx] : memref<4xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      %opposite = arith.subi %c3, %tx : index
      %value = memref.load %tile[%opposite] : memref<4xindex, #gpu.address_space<workgroup>>
      memref.store %value, %out[%own] : memref<8xindex>
      gpu.terminator
    }
    return %out : memref<8xindex>
  }

  gpu.module @kernels {
    gpu.func @number(%out: memref<2x3xindex>) kernel {
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %width = gpu.block_dim x
      %first = arith.muli %y, %width : index
      %number = arith.addi %first, %x : index
      memref.store %number, %out[%y, %x] : memref<2x3xindex>
      gpu.return
    }
  }

  // IDS: result0 = [0, 0, 1, 1, 0, 1, 0, 1, 2, 2, 2, 2]
  func.func @ids() -> memref<3x4xindex> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %out = memref.alloc() : memref<3x4xindex>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
        threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
      %own = gpu.global_id x
      %block = gpu.block_id x
      %lane = gpu.lane_id
      %blocks = gpu.grid_dim x
      memref.store %block, %out[%c0, %own] : memref<3x4xindex>
      memref.store %lane, %out[%c1, %own] : memref<3x4xindex>
      memref.store %blocks, %out[%c2, %own] : memref<3x4xindex>
      gpu.terminator
    }
    return %out : memref<3x4xindex>
  }

  // NUMBERS: result0 = [0, 1, 2, 3, 4, 5]
  // OUTSIDE: undefined (out-of-bounds)
  func.func @number_threads(%rows: index) -> memref<2x3xindex> {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %out = memref.alloc() : memref<2x3xindex>
    gpu.launch_func @kernels::@number blocks in (%c1, %c1, %c1) threads in (%c3, %rows, %c1) args(%out : memref<2x3xindex>)
    return %out : memref<2x3xindex>
  }
}
