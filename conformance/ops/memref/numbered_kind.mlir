// RUN: not tilecheck run %s 2>&1 | FileCheck %s
// CHECK: unchecked{{.*}}this atomic kind is assign or maximumf, by the release

func.func @main(%x: f32, %cell: memref<f32>) {
  %0 = "memref.atomic_rmw"(%x, %cell) {kind = 3} : (f32, memref<f32>) -> f32
  return
}
