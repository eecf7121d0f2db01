#map = affine_map<(d0)[s0] -> (d0 + s0)>
module {
  func.func @main(%arg0: memref<2x2x2xf32>, %arg1: index, %arg2: index, %arg3: index, %arg4: f32, %arg5: vector<2x1xi1>) -> vector<1x2xf32> {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<vector<1x2xf32>>
    %alloca_0 = memref.alloca() : memref<vector<2x1xi1>>
    memref.store %arg5, %alloca_0[] : memref<vector<2x1xi1>>
    %0 = vector.type_cast %alloca : memref<vector<1x2xf32>> to memref<1xvector<2xf32>>
    %1 = vector.type_cast %alloca_0 : memref<vector<2x1xi1>> to memref<2xvector<1xi1>>
    scf.for %arg6 = %c0 to %c1 step %c1 {
      %3 = affine.apply #map(%arg6)[%arg3]
      %4 = arith.cmpi slt, %3, %c2 : index
      scf.if %4 {
        %5 = affine.apply #map(%arg6)[%arg3]
        %6 = memref.load %1[%arg6] : memref<2xvector<1xi1>>
        %7 = vector.broadcast %arg4 : f32 to vector<2xf32>
        %8 = scf.for %arg7 = %c0 to %c2 step %c1 iter_args(%arg8 = %7) -> (vector<2xf32>) {
          %9 = affine.apply #map(%arg7)[%arg2]
          %10 = affine.apply #map(%arg7)[%arg2]
          %11 = arith.cmpi slt, %10, %c2 : index
          %12 = vector.extract %6[%arg7] : i1 from vector<1xi1>
          %13 = arith.andi %11, %12 : i1
          %14 = scf.if %13 -> (vector<2xf32>) {
            %15 = memref.load %arg0[%9, %arg1, %5] : memref<2x2x2xf32>
            %16 = vector.insert %15, %arg8 [%arg7] : f32 into vector<2xf32>
            scf.yield %16 : vector<2xf32>
          } else {
            scf.yield %arg8 : vector<2xf32>
          }
          scf.yield %14 : vector<2xf32>
        }
        memref.store %8, %0[%arg6] : memref<1xvector<2xf32>>
      } else {
        %5 = vector.broadcast %arg4 : f32 to vector<2xf32>
        memref.store %5, %0[%arg6] : memref<1xvector<2xf32>>
      }
    }
    %2 = memref.load %alloca[] : memref<vector<1x2xf32>>
    return %2 : vector<1x2xf32>
  }
}

