#map = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>
module {
  func.func @main(%arg0: index, %arg1: memref<1xi32>, %arg2: index, %arg3: i32) {
    affine.for %arg4 = 0 to #map()[%arg0] step 4 {
      affine.store %arg3, %arg1[symbol(%arg2)] : memref<1xi32>
      affine.store %arg3, %arg1[symbol(%arg2)] : memref<1xi32>
      affine.store %arg3, %arg1[symbol(%arg2)] : memref<1xi32>
      affine.store %arg3, %arg1[symbol(%arg2)] : memref<1xi32>
    }
    affine.for %arg4 = #map()[%arg0] to %arg0 {
      affine.store %arg3, %arg1[symbol(%arg2)] : memref<1xi32>
    }
    return
  }
}

