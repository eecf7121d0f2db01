// RUN: tilecheck opt %s --passes 'decompose-tensor-ops,generalize-linalg,fuse-elementwise,dce' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

#flip = affine_map<(i, j) -> (j, i)>
#same = affine_map<(i, j) -> (i, j)>

// CHECK-LABEL: @chain_into_a_reduction
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<3x5xi32>)
// CHECK: arith.xori
// CHECK: arith.muli
// CHECK: arith.addi
// CHECK-NOT: linalg.generic
func.func @chain_into_a_reduction(%x: tensor<3x5xi32>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %seven = arith.constant dense<7> : tensor<3x5xi32>
  %y = arith.xori %x, %seven : tensor<3x5xi32>
  %squares = arith.muli %y, %y : tensor<3x5xi32>
  %r = linalg.reduce { arith.addi } ins(%squares : tensor<3x5xi32>) outs(%start : tensor<3xi32>) dimensions = [1]
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @indices_follow_the_maps
// CHECK: linalg.generic
// CHECK-NOT: linalg.index 0
// CHECK: linalg.index 1
// CHECK-NOT: linalg.generic
func.func @indices_follow_the_maps(%y: tensor<3x2xindex>) -> tensor<3x2xindex> {
  %rows = tensor.generate {
  ^bb0(%i: index, %j: index):
    tensor.yield %i : index
  } : tensor<2x3xindex>
  %r = linalg.generic {indexing_maps = [#flip, #same], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2x3xindex>) outs(%y : tensor<3x2xindex>) {
  ^bb0(%row: index, %old: index):
    %sum = arith.addi %row, %old : index
    linalg.yield %sum : index
  } -> tensor<3x2xindex>
  return %r : tensor<3x2xindex>
}

// The matmul would square each element many times, but the transpose costs nothing.
// CHECK-LABEL: @nothing_is_computed_twice
// CHECK: %[[SQUARES:.*]] = linalg.generic
// CHECK: linalg.generic {{.*}} ins(%arg1, %[[SQUARES]]
// CHECK-NOT: linalg.generic
func.func @nothing_is_computed_twice(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %squares = arith.muli %a, %a : tensor<3x3xi32>
  %t = linalg.transpose ins(%b : tensor<3x3xi32>) outs(%a : tensor<3x3xi32>) permutation = [1, 0]
  %r = linalg.matmul ins(%squares, %t : tensor<3x3xi32>, tensor<3x3xi32>) outs(%a : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// Only the splat tells how long the reduction is.
// CHECK-LABEL: @loops_keep_their_sizes
// CHECK-COUNT-2: linalg.generic
func.func @loops_keep_their_sizes(%x: i32, %start: tensor<i32>) -> tensor<i32> {
  %xs = tensor.splat %x : tensor<5xi32>
  %r = linalg.reduce { arith.addi } ins(%xs : tensor<5xi32>) outs(%start : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}
