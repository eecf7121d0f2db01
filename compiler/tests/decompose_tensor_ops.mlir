// RUN: tilecheck opt %s --passes 'decompose-tensor-ops' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @pad
// CHECK: %[[FILLED:.*]] = linalg.generic
// CHECK: tensor.insert_slice %arg0 into %[[FILLED]]{{ ?}}[1, 2]
func.func @pad(%x: tensor<?x3xf32>, %value: f32) -> tensor<?x6xf32> {
  %r = tensor.pad %x low[1, 2] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}

// The division would trap at the source's own place.
// CHECK-LABEL: @pad_that_may_trap
// CHECK: scf.if
// CHECK: else
// CHECK: arith.divui
func.func @pad_that_may_trap(%x: tensor<1xindex>) -> tensor<4xindex> {
  %c12 = arith.constant 12 : index
  %r = tensor.pad %x low[0] high[3] {
  ^bb0(%i: index):
    %q = arith.divui %c12, %i : index
    tensor.yield %q : index
  } : tensor<1xindex> to tensor<4xindex>
  return %r : tensor<4xindex>
}

// CHECK-LABEL: @concat
// CHECK-COUNT-3: tensor.insert_slice
func.func @concat(%x: tensor<?x2xi32>, %y: tensor<3x2xi32>) -> tensor<?x2xi32> {
  %r = tensor.concat dim(0) %x, %y, %x : (tensor<?x2xi32>, tensor<3x2xi32>, tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

// CHECK-LABEL: @gather
// CHECK-NOT: tensor.gather
// CHECK: arith.index_cast
func.func @gather(%x: tensor<4x3x5xi32>) -> (tensor<2x1x3x1xi32>, tensor<2x3xi32>) {
  %places = arith.constant dense<[[3, 1], [0, 4]]> : tensor<2x2xi32>
  %kept = tensor.gather %x[%places] gather_dims([0, 2]) : (tensor<4x3x5xi32>, tensor<2x2xi32>) -> tensor<2x1x3x1xi32>
  %dropped = tensor.gather %x[%places] gather_dims([0, 2]) : (tensor<4x3x5xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return %kept, %dropped : tensor<2x1x3x1xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @scatter
// CHECK: scf.for
// CHECK: tensor.insert
func.func @scatter(%rows: tensor<2x3xi32>, %x: tensor<4x3xi32>) -> tensor<4x3xi32> {
  %places = arith.constant dense<[[3], [1]]> : tensor<2x1xindex>
  %r = tensor.scatter %rows into %x[%places] scatter_dims([0]) unique
      : (tensor<2x3xi32>, tensor<4x3xi32>, tensor<2x1xindex>) -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}

// CHECK-LABEL: @arithmetic
// CHECK: arith.addi {{.*}} : i32
// CHECK: arith.cmpi {{.*}} : i32
// CHECK: arith.select {{.*}} i32{{$}}
// CHECK: arith.addui_extended {{.*}} : i32, i1
func.func @arithmetic(%x: tensor<2x3xi32>, %y: i32, %pick: i1) -> (tensor<2x3xi1>, tensor<2x3xi32>, tensor<2x3xi1>) {
  %seven = arith.constant dense<7> : tensor<2x3xi32>
  %ys = tensor.splat %y : tensor<2x3xi32>
  %sum = arith.addi %x, %seven : tensor<2x3xi32>
  %less = arith.cmpi slt, %sum, %ys : tensor<2x3xi32>
  %picked = arith.select %pick, %sum, %ys : tensor<2x3xi32>
  %low, %carry = arith.addui_extended %picked, %x : tensor<2x3xi32>, tensor<2x3xi1>
  return %less, %low, %carry : tensor<2x3xi1>, tensor<2x3xi32>, tensor<2x3xi1>
}

// CHECK-LABEL: @select_between_sizes
// CHECK: scf.if
func.func @select_between_sizes(%x: tensor<?xi32>, %pick: i1) -> tensor<?xi32> {
  %twice = tensor.concat dim(0) %x, %x : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %r = arith.select %pick, %x, %twice : tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @generate
// CHECK: linalg.index 1
// CHECK: arith.bitcast {{.*}} : i32 to f32
func.func @generate() -> tensor<2x3xf32> {
  %g = tensor.generate {
  ^bb0(%i: index, %j: index):
    %n = arith.index_cast %j : index to i32
    tensor.yield %n : i32
  } : tensor<2x3xi32>
  %r = tensor.bitcast %g : tensor<2x3xi32> to tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
