// An address in an output is not the same on the CPU, and that is no fault of the compiler.
// RUN: python -c "import numpy; numpy.save('%t.npy', numpy.zeros(1, 'int64'))"
// RUN: not tilecheck diff %s --arg %t.npy --on cpu | FileCheck %s
// CHECK: cpu{{ +}}unchecked
func.func @shows_its_address(%out: !tt.ptr<i64>) {
  %address = tile.pointer_cast %out : !tt.ptr<i64> to i64
  tile.store %address, %out : i64, !tt.ptr<i64>
  return
}
