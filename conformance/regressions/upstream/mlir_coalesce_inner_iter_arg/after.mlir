#map = affine_map<() -> (6)>
#map1 = affine_map<()[s0] -> (s0)>
#map2 = affine_map<(d0)[s0] -> (d0 * s0)>
#map3 = affine_map<(d0)[s0] -> (d0 mod s0)>
#map4 = affine_map<(d0)[s0] -> (d0 floordiv s0)>
module {
  func.func @main(%arg0: i16, %arg1: index, %arg2: memref<2x1xi16>, %arg3: i16) {
    %0 = affine.apply #map()
    %1 = affine.apply #map1()[%arg1]
    %2 = affine.apply #map2(%0)[%1]
    affine.for %arg4 = 0 to %2 {
      %3 = affine.apply #map3(%arg4)[%1]
      %4 = affine.apply #map4(%arg4)[%1]
      affine.store %arg3, %arg2[%4 mod 2, 0] : memref<2x1xi16>
    }
    return
  }
}

