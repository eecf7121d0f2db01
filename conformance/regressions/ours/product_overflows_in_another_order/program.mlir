func.func @main(%arg0: memref<4xf32>, %arg1: memref<4x4xf32>) -> memref<4xf32> {
  %0 = memref.alloc() : memref<4xf32>
  memref.copy %arg0, %0 : memref<4xf32> to memref<4xf32>
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg1 : memref<4x4xf32>) outs(%0 : memref<4xf32>) {
  ^bb0(%arg2: f32, %arg3: f32):
    %1 = arith.mulf %arg3, %arg2 : f32
    linalg.yield %1 : f32
  }
  func.return %0 : memref<4xf32>
}
