func.func @main(%arg0: memref<2x2x2xf32>, %arg1: index, %arg2: index, %arg3: index, %arg4: f32, %arg5: vector<2x1xi1>) -> vector<1x2xf32> {
  %0 = vector.transfer_read %arg0[%arg2, %arg1, %arg3], %arg4, %arg5 {permutation_map = affine_map<(d0, d1, d2) -> (d2, d0)>} : memref<2x2x2xf32>, vector<1x2xf32>
  func.return %0 : vector<1x2xf32>
}
