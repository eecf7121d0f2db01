// RUN: split-file %s %t
// RUN: tilecheck opt %t/plain.mlir --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles,vectorize-tiles{lanes=8}' --emit llvm | FileCheck %s
// RUN: not tilecheck run %t/unknown.mlir --on cpu 2>&1 | FileCheck %s --check-prefix=REFUSED

// Flags that would allow other results are dropped, and nothing is contracted.
// CHECK: define {} @func.square_plus(
// CHECK: fmul <8 x float>
// CHECK: fadd <8 x float>
// CHECK-NOT: fma

// REFUSED: unknown.mlir:2:8: unchecked: 'other.value' cannot be compiled for the CPU

//--- plain.mlir
func.func @square_plus(%p: !tt.ptr<f32>) {
  %x = tile.load %p strides [1] : !tt.ptr<f32> -> tensor<64xf32>
  %square = arith.mulf %x, %x fastmath<fast> : tensor<64xf32>
  %sum = arith.addf %square, %x fastmath<fast> : tensor<64xf32>
  tile.store %sum, %p strides [1] : tensor<64xf32>, !tt.ptr<f32>
  return
}

//--- unknown.mlir
func.func @main() -> i32 {
  %x = "other.value"() : () -> i32
  return %x : i32
}
