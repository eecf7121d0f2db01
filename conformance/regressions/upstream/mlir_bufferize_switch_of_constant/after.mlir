#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  memref.global "private" constant @__constant_1x1xf32 : memref<1x1xf32> = dense<7.500000e-01> {alignment = 64 : i64}
  func.func @main(%arg0: index, %arg1: tensor<1x1xf32>, %arg2: f32) -> tensor<1x1xf32> {
    %0 = bufferization.to_buffer %arg1 : tensor<1x1xf32> to memref<1x1xf32, strided<[?, ?], offset: ?>>
    %1 = bufferization.to_buffer %arg1 : tensor<1x1xf32> to memref<1x1xf32, strided<[?, ?], offset: ?>>
    %2 = memref.get_global @__constant_1x1xf32 : memref<1x1xf32>
    %3 = scf.index_switch %arg0 -> memref<1x1xf32, strided<[?, ?], offset: ?>> 
    case 1 {
      %cast = memref.cast %2 : memref<1x1xf32> to memref<1x1xf32, strided<[?, ?], offset: ?>>
      scf.yield %cast : memref<1x1xf32, strided<[?, ?], offset: ?>>
    }
    default {
      scf.yield %1 : memref<1x1xf32, strided<[?, ?], offset: ?>>
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %0 : memref<1x1xf32, strided<[?, ?], offset: ?>>, memref<1x1xf32, strided<[?, ?], offset: ?>>) outs(%3 : memref<1x1xf32, strided<[?, ?], offset: ?>>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      linalg.yield %arg2 : f32
    }
    %4 = bufferization.to_tensor %3 : memref<1x1xf32, strided<[?, ?], offset: ?>> to tensor<1x1xf32>
    return %4 : tensor<1x1xf32>
  }
}

