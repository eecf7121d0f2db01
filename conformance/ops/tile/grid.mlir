// RUN: python -c "import numpy; numpy.save('%t.npy', numpy.zeros(3, 'int32'))"
// RUN: tilecheck run %s --arg %t.npy --grid 1,3 | FileCheck %s
// RUN: tilecheck run %s --arg %t.npy --grid 1,3 --on cpu | FileCheck %s
// CHECK: arg0 = [3, 4, 5]
func.func @position(%out: !tt.ptr<i32>) {
  %id = tile.program_id 1
  %count = tile.num_programs 1
  %sum = arith.addi %id, %count : i32
  %place = arith.index_cast %id : i32 to index
  tile.store %sum, %out[%place] : i32, !tt.ptr<i32>
  return
}
