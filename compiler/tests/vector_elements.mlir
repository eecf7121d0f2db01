// RUN: tilecheck opt %s --passes lower-vector | FileCheck %s --implicit-check-not 'xvector'
// RUN: for entry in cast argument; do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @cast
// CHECK: %[[WHOLE:.*]] = memref.alloca() : memref<2x3xi32>
// CHECK: tile.store %arg0, %[[WHOLE]]
// CHECK: tile.load %[[WHOLE]]{{.*}} -> vector<3xi32>
func.func @cast(%grid: vector<2x3xi32>) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %whole = memref.alloca() : memref<vector<2x3xi32>>
  memref.store %grid, %whole[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %whole : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
  %row = memref.load %rows[%c1] : memref<2xvector<3xi32>>
  return %row : vector<3xi32>
}

// CHECK-LABEL: @argument(%arg0: memref<5x3xf32>)
func.func @argument(%m: memref<5xvector<3xf32>>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %copy = memref.alloc() : memref<5xvector<3xf32>>
  memref.copy %m, %copy : memref<5xvector<3xf32>> to memref<5xvector<3xf32>>
  %row = memref.load %copy[%c4] : memref<5xvector<3xf32>>
  memref.store %row, %m[%c1] : memref<5xvector<3xf32>>
  memref.dealloc %copy : memref<5xvector<3xf32>>
  return
}
