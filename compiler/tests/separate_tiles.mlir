// RUN: split-file %s %t
// RUN: tilecheck opt %t/mixed.mlir --passes separate-tiles | FileCheck %s
// RUN: tilecheck diff %t/mixed.mlir --on cpu
// RUN: tilecheck opt %t/tiles.mlir --passes separate-tiles | FileCheck %s --check-prefix TILES
// RUN: not tilecheck opt %t/mixed.mlir --passes generalize-linalg,bufferize 2>&1 | FileCheck %s --check-prefix LEFT

// LEFT: mixed.mlir:3:14: unchecked: {{.*}} in a program whose tiles are tensors too
// CHECK: %[[B:.*]] = vector.transfer_read %arg1
// CHECK: %[[D:.*]] = tile.dot %{{.*}}, %[[B]], %{{.*}} : vector<4x5xi32>, vector<5x6xi32> -> vector<4x6xi32>
// CHECK: %[[T:.*]] = vector.transfer_write %[[D]]
// CHECK: tensor.extract %[[T]]
// TILES: tile.transpose %arg0 [1, 0] : tensor<4x5xi32>

//--- mixed.mlir
func.func @main(%a: tensor<4x5xi32>, %b: tensor<5x6xi32>, %c: tensor<4x6xi32>, %m: memref<20xi32>) -> (tensor<4x6xi32>, i32, tensor<4xi32>) {
  %c1 = arith.constant 1 : index
  %product = linalg.matmul ins(%a, %b : tensor<4x5xi32>, tensor<5x6xi32>) outs(%c : tensor<4x6xi32>) -> tensor<4x6xi32>
  %x = tile.load %m strides [5, 1] : memref<20xi32> -> tensor<4x5xi32>
  %sum = arith.addi %x, %a : tensor<4x5xi32>
  %d = tile.dot %sum, %b, %product : tensor<4x5xi32>, tensor<5x6xi32> -> tensor<4x6xi32>
  %element = tensor.extract %d[%c1, %c1] : tensor<4x6xi32>
  %rows = tile.reduce %d axis 1 : (tensor<4x6xi32>) -> tensor<4xi32> {
  ^bb0(%p: i32, %q: i32):
    %s = arith.addi %p, %q : i32
    tile.yield %s : i32
  }
  tile.store %sum, %m strides [1, 4] : tensor<4x5xi32>, memref<20xi32>
  return %d, %element, %rows : tensor<4x6xi32>, i32, tensor<4xi32>
}

//--- tiles.mlir
func.func @main(%a: tensor<4x5xi32>) -> tensor<5x4xi32> {
  %t = tile.transpose %a [1, 0] : tensor<4x5xi32> -> tensor<5x4xi32>
  return %t : tensor<5x4xi32>
}
