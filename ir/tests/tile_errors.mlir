// RUN: split-file %s %t
// RUN: for name in capacity version element shape window dot combiner; do \
// RUN:   not tilecheck opt %t/$name.mlir 2>&1 || exit 1; done | FileCheck %s

// CHECK: 'tile.iota' has a tile of 256 bytes in a space of 255
// CHECK: has tile.version 2, but this release reads version 1
// CHECK: 'tile.load' needs a base that holds i32
// CHECK: 'tile.gather' needs a base and an offset that broadcast to tensor<4xf32>
// CHECK: 'tile.slice' reaches outside the tile in dimension 0
// CHECK: 'tile.dot' needs shapes MxK, KxN and MxN
// CHECK: 'tile.reduce' cannot give i64 from tensor<4xi32>

//--- capacity.mlir
func.func @f() {
  %t = tile.iota 0 : tensor<64xi32, #tile.space<local, 255>>
  return
}
//--- version.mlir
module attributes {tile.version = 2} {
  func.func @f() {
    %id = tile.program_id 0
    return
  }
}
//--- element.mlir
func.func @f(%p: !tt.ptr<f32>) {
  %t = tile.load %p : !tt.ptr<f32> -> i32
  return
}
//--- shape.mlir
func.func @f(%p: !tt.ptr<f32>, %offsets: tensor<3xi32>) {
  %t = tile.gather %p[%offsets] : !tt.ptr<f32>, tensor<3xi32> -> tensor<4xf32>
  return
}
//--- window.mlir
func.func @f(%x: tensor<4xf32>) {
  %t = tile.slice %x [0] steps [2] : tensor<4xf32> -> tensor<3xf32>
  return
}
//--- dot.mlir
func.func @f(%a: tensor<2x3xf32>, %c: tensor<2x2xf32>) {
  %d = tile.dot %a, %a, %c : tensor<2x3xf32>, tensor<2x3xf32> -> tensor<2x2xf32>
  return
}
//--- combiner.mlir
func.func @f(%x: tensor<4xi32>) {
  %r = tile.reduce %x axis 0 : (tensor<4xi32>) -> i64 {
  ^bb0(%a: i32, %b: i32):
    tile.yield %a : i32
  }
  return
}
