// RUN: tilecheck opt %s --passes 'generalize-linalg,outline-kernels' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK: func.func private @main_kernel_0(%arg0: memref<4xi32>) attributes {tile.kernel}
// CHECK-NEXT: arith.constant 7
// CHECK-NEXT: linalg.generic
// CHECK: func.func private @main_kernel_1(%arg0: memref<4xi32>, %arg1: memref<4xi32>)
// CHECK-NEXT: linalg.generic {{.*}}tile.independent
// CHECK-LABEL: @main(
// CHECK: call @main_kernel_0(%arg1)
// CHECK-NEXT: call @main_kernel_1(%arg0, %arg1)
func.func @main(%x: memref<4xi32>, %y: memref<4xi32>) {
  %seven = arith.constant 7 : i32
  linalg.fill ins(%seven : i32) outs(%y : memref<4xi32>)
  linalg.mul ins(%x, %y : memref<4xi32>, memref<4xi32>) outs(%y : memref<4xi32>)
  return
}
