#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0, d0)>
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2x2xf32>, %arg2: f32) -> tensor<2x2xf32> {
    %0 = bufferization.to_buffer %arg0 : tensor<2xf32> to memref<2xf32, strided<[?], offset: ?>>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2x2xf32>
    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%0 : memref<2xf32, strided<[?], offset: ?>>) outs(%alloc : memref<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %arg2 : f32
    }
    %1 = bufferization.to_tensor %alloc : memref<2x2xf32> to tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}

