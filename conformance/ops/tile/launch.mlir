// RUN: tilecheck run %s --entry positions --arg 2 | FileCheck %s
// RUN: tilecheck run %s --entry positions --arg -1 | FileCheck %s --check-prefix=EMPTY
// RUN: not tilecheck run %s --entry positions --arg 65536 | FileCheck %s --check-prefix=LARGE
// RUN: not tilecheck run %s --entry collide | FileCheck %s --check-prefix=RACE
// RUN: tilecheck opt %s --passes inline | FileCheck %s --check-prefix=KEPT

// CHECK: result0 = [20, 21, 22, 30, 31, 32]
// EMPTY: result0 = [0, 0, 0, 0, 0, 0]
// LARGE: tile.launch has 65536 programs along axis 1, but the limit is 65535
// KEPT: tile.launch @position grid [3, %{{.*}}, 1] (%{{.*}}) : (memref<6xi32>)
func.func @positions(%rows: index) -> memref<6xi32> {
  %out = memref.alloc() : memref<6xi32>
  %zeros = arith.constant dense<0> : vector<6xi32>
  tile.store %zeros, %out strides [1] : vector<6xi32>, memref<6xi32>
  tile.launch @position grid [3, %rows, 1] (%out) : (memref<6xi32>)
  return %out : memref<6xi32>
}

// Stores 10 * (rows + y) + x.
func.func private @position(%out: memref<6xi32>) {
  %x = tile.program_id 0
  %y = tile.program_id 1
  %columns = tile.num_programs 0
  %rows = tile.num_programs 1
  %ten = arith.constant 10 : i32
  %sum = arith.addi %rows, %y : i32
  %tens = arith.muli %sum, %ten : i32
  %value = arith.addi %tens, %x : i32
  %start = arith.muli %y, %columns : i32
  %place = arith.addi %start, %x : i32
  %index = arith.index_cast %place : i32 to index
  memref.store %value, %out[%index] : memref<6xi32>
  return
}

// RACE: undefined (race)
// RACE: which another block writes
func.func @collide() {
  %out = memref.alloc() : memref<i32>
  tile.launch @store_id grid [2, 1, 1] (%out) : (memref<i32>)
  return
}

func.func private @store_id(%out: memref<i32>) attributes {tile.threads = 2} {
  %x = tile.program_id 0
  memref.store %x, %out[] : memref<i32>
  return
}
