#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 2)>
module {
  func.func @main(%arg0: memref<4x2xi64>) {
    affine.for %arg1 = 0 to 8 step 2 {
      affine.for %arg2 = 0 to 4 step 2 {
        affine.for %arg3 = 0 to 4 step 2 {
          affine.for %arg4 = #map(%arg1) to #map1(%arg1) {
            affine.for %arg5 = #map(%arg2) to #map1(%arg2) {
              affine.for %arg6 = #map(%arg3) to #map1(%arg3) {
                %0 = affine.load %arg0[%arg5, %arg6 mod 2] : memref<4x2xi64>
                affine.store %0, %arg0[3, %arg4 mod 2] : memref<4x2xi64>
              }
            }
          }
        }
      }
    }
    return
  }
}

