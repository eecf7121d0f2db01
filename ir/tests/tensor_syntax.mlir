// Older and generic spellings print as today's, and what is printed reads back the same.
// RUN: tilecheck opt %s > %t && FileCheck %s < %t
// RUN: tilecheck opt %s --generic | tilecheck opt - | diff %t -

// CHECK: memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64}
"memref.global"() {alignment = 64, constant, initial_value = dense<[1, 2]> : tensor<2xi32>, sym_name = "table",
                   sym_visibility = "private", type = memref<2xi32>} : () -> ()

#traits = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], doc = "Changes nothing."}

func.func @spellings(%t: tensor<4xf32>, %m: memref<4xf32>, %x: f32, %i: index, %tiles: tensor<2x2xf32>) {
  // CHECK: tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %0 = tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>
  // CHECK: tensor.extract_slice %arg0[%arg3] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %1 = tensor.extract_slice %t[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  // CHECK: linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg4
  %2 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xf32> -> tensor<2x2xf32>
  // CHECK: bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
  %3 = bufferization.to_memref %t : memref<4xf32>
  // CHECK: bufferization.to_tensor %arg1 restrict : memref<4xf32> to tensor<4xf32>
  %4 = bufferization.to_tensor %m restrict : memref<4xf32>
  // CHECK: memref.atomic_rmw maximumf
  %5 = memref.atomic_rmw maxf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  // Kind 4 was maxs, which takes no floats; kind 6 is maxs now.
  // CHECK: memref.atomic_rmw maximumf
  // CHECK: memref.atomic_rmw minimumf
  %6 = "memref.atomic_rmw"(%x, %m, %i) {kind = 4} : (f32, memref<4xf32>, index) -> f32
  %7 = "memref.atomic_rmw"(%x, %m, %i) {kind = 6} : (f32, memref<4xf32>, index) -> f32
  // CHECK: iterator_types = ["parallel"]} outs(%arg1 : memref<4xf32>) attrs = {doc = "Changes nothing."} {
  linalg.generic #traits outs(%m : memref<4xf32>) {
  ^bb0(%old: f32):
    linalg.yield %old : f32
  }
  // CHECK: linalg.fill ins(%arg2 : f32) outs(%arg1 : memref<4xf32>){{$}}
  "linalg.fill"(%x, %m) ({
  ^bb0(%value: f32, %old: f32):
    linalg.yield %value : f32
  }) {operand_segment_sizes = array<i32: 1, 1>} : (f32, memref<4xf32>) -> ()
  // CHECK: linalg.map ins(%arg1 : memref<4xf32>) outs(%arg1 : memref<4xf32>) ([[IN:%.*]]: f32) {
  // CHECK-NEXT: math.exp [[IN]]
  linalg.map { math.exp } ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
