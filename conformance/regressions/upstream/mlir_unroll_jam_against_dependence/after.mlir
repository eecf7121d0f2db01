#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (d0 + 2)>
#map2 = affine_map<(d0) -> (d0 + 3)>
module {
  func.func @main(%arg0: memref<4x4xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 1 to 4 {
      %0 = affine.load %arg0[%c0, %arg1] : memref<4x4xi32>
      %1 = affine.apply #map(%c0)
      %2 = affine.load %arg0[%1, %arg1] : memref<4x4xi32>
      %3 = affine.apply #map1(%c0)
      %4 = affine.load %arg0[%3, %arg1] : memref<4x4xi32>
      %5 = affine.apply #map2(%c0)
      %6 = affine.load %arg0[%5, %arg1] : memref<4x4xi32>
      affine.for %arg2 = 0 to 4 {
        affine.store %0, %arg0[%arg1, %arg2] : memref<4x4xi32>
        %7 = affine.apply #map(%c0)
        affine.store %2, %arg0[%arg1, %arg2] : memref<4x4xi32>
        %8 = affine.apply #map1(%c0)
        affine.store %4, %arg0[%arg1, %arg2] : memref<4x4xi32>
        %9 = affine.apply #map2(%c0)
        affine.store %6, %arg0[%arg1, %arg2] : memref<4x4xi32>
      }
    }
    return
  }
}

