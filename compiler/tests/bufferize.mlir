// RUN: tilecheck opt %s --passes 'generalize-linalg,bufferize' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @inputs_are_never_written(%arg0: memref<4xi32>, %arg1: i32) -> (memref<4xi32>, memref<4xi32>)
// CHECK: memref.copy %arg0, %[[NEW:.*]] :
// CHECK-NEXT: memref.store %arg1, %[[NEW]]
// CHECK-NEXT: memref.store %arg1, %[[NEW]]
// CHECK: memref.copy %arg0, %[[OLD:.*]] :
// CHECK-NEXT: return %[[NEW]], %[[OLD]]
func.func @inputs_are_never_written(%t: tensor<4xi32>, %x: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %once = tensor.insert %x into %t[%c0] : tensor<4xi32>
  %twice = tensor.insert %x into %once[%c2] : tensor<4xi32>
  return %twice, %t : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @a_live_slice_forces_a_copy
// CHECK: memref.subview %[[OLD:[0-9]+]]
// CHECK: memref.copy %[[OLD]], %[[NEW:.*]] :
// CHECK-NEXT: memref.store %arg0, %[[NEW]]
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc %[[OLD]]
func.func @a_live_slice_forces_a_copy(%x: i32, %y: i32) -> (tensor<2xi32>, i32) {
  %c0 = arith.constant 0 : index
  %t = tensor.from_elements %y, %y : tensor<2xi32>
  %slice = tensor.extract_slice %t[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
  %new = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %old = tensor.extract %slice[%c0] : tensor<1xi32>
  return %new, %old : tensor<2xi32>, i32
}

// CHECK-LABEL: @transpose_into_itself
// CHECK: linalg.generic {{.*}} ins(%0 : memref<2x2xi32>) outs(%{{[1-9][0-9]*}} : memref<2x2xi32>)
func.func @transpose_into_itself(%x: i32, %y: i32) -> tensor<2x2xi32> {
  %t = tensor.from_elements %x, %x, %y, %y : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) permutation = [1, 0]
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @loops_update_in_place
// CHECK: scf.for
// CHECK-NOT: memref.alloc
// CHECK: scf.yield
func.func @loops_update_in_place(%a: tensor<3xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%x = %a, %y = %b) -> (tensor<3xi32>, tensor<3xi32>) {
    %sum = linalg.add ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%x : tensor<3xi32>) -> tensor<3xi32>
    scf.yield %y, %sum : tensor<3xi32>, tensor<3xi32>
  }
  return %r#0, %r#1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @a_shrinking_loop
// CHECK: } do {
// CHECK: memref.copy
// CHECK-NEXT: memref.dealloc
func.func @a_shrinking_loop(%t: tensor<6xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %all = tensor.cast %t : tensor<6xi32> to tensor<?xi32>
  %r = scf.while (%x = %all) : (tensor<?xi32>) -> tensor<?xi32> {
    %n = tensor.dim %x, %c0 : tensor<?xi32>
    %more = arith.cmpi ugt, %n, %c2 : index
    scf.condition(%more) %x : tensor<?xi32>
  } do {
  ^bb0(%y: tensor<?xi32>):
    %n = tensor.dim %y, %c0 : tensor<?xi32>
    %left = arith.subi %n, %c2 : index
    %rest = tensor.extract_slice %y[2] [%left] [1] : tensor<?xi32> to tensor<?xi32>
    scf.yield %rest : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @branches
// CHECK: cf.cond_br {{.*}} : index, memref<3xi32>)
func.func @branches(%t: tensor<3xi32>, %x: i32) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  cf.br ^loop(%c0, %t : index, tensor<3xi32>)
^done:
  return %new : tensor<3xi32>
^loop(%i: index, %old: tensor<3xi32>):
  %new = tensor.insert %x into %old[%i] : tensor<3xi32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %next, %c2 : index
  cf.cond_br %more, ^loop(%next, %new : index, tensor<3xi32>), ^done
}

// CHECK-LABEL: @forall
// CHECK: scf.forall
// CHECK-NOT: shared_outs
// CHECK: memref.copy
// CHECK: scf.forall.in_parallel
func.func @forall(%t: tensor<3x2xi32>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = scf.forall (%i) in (3) shared_outs(%shared = %out) -> tensor<2x3xi32> {
    %row = tensor.extract_slice %t[%i, 0] [1, 2] [1, 1] : tensor<3x2xi32> to tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %shared[0, %i] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
    }
  }
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @masked_write
// CHECK: memref.copy %arg0, %[[NEW:.*]] :
// CHECK-NEXT: vector.mask {{.*}}
// CHECK: vector.transfer_write %arg1, %[[NEW]]
func.func @masked_write(%t: tensor<5xi32>, %v: vector<4xi32>, %mask: vector<4xi1>) -> tensor<5xi32> {
  %c1 = arith.constant 1 : index
  %r = vector.mask %mask { vector.transfer_write %v, %t[%c1] : vector<4xi32>, tensor<5xi32> } : vector<4xi1> -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// CHECK: memref.global "private" constant @[[TABLE:.*]] : memref<2x3xi32>
// CHECK-LABEL: @a_slice_is_copied_to_be_reshaped
// CHECK: memref.get_global @[[TABLE]]
// CHECK: memref.copy
// CHECK-NEXT: memref.collapse_shape
func.func @a_slice_is_copied_to_be_reshaped() -> tensor<4xi32> {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %corners = tensor.extract_slice %table[0, 0] [2, 2] [1, 2] : tensor<2x3xi32> to tensor<2x2xi32>
  %r = tensor.collapse_shape %corners [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @to_and_from_buffers
// CHECK-NOT: bufferization.
func.func @to_and_from_buffers(%m: memref<3xi32>, %t: tensor<3xi32>) -> (tensor<3xi32>, i32) {
  %c0 = arith.constant 0 : index
  %before = bufferization.to_tensor %m restrict : memref<3xi32> to tensor<3xi32>
  %kept = bufferization.alloc_tensor() copy(%before) : tensor<3xi32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  %view = bufferization.to_buffer %t read_only : tensor<3xi32> to memref<3xi32, strided<[?], offset: ?>>
  %first = memref.load %view[%c0] : memref<3xi32, strided<[?], offset: ?>>
  return %kept, %first : tensor<3xi32>, i32
}

// CHECK-LABEL: @other_control_flow
// CHECK: scf.reduce({{.*}} : memref<3xi32>)
// CHECK: scf.index_switch {{.*}} -> memref<3xi32>
// CHECK: affine.yield {{.*}} : memref<3xi32>
func.func @other_control_flow(%t: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init(%t) -> tensor<3xi32> {
    %x = tensor.extract %t[%i] : tensor<3xi32>
    %term = tensor.insert %x into %t[%c0] : tensor<3xi32>
    scf.reduce(%term : tensor<3xi32>) {
    ^bb0(%a: tensor<3xi32>, %b: tensor<3xi32>):
      %both = linalg.add ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%a : tensor<3xi32>) -> tensor<3xi32>
      scf.reduce.return %both : tensor<3xi32>
    }
  }
  %picked = scf.index_switch %c1 -> tensor<3xi32>
  case 1 { scf.yield %sum : tensor<3xi32> }
  default { scf.yield %t : tensor<3xi32> }
  %r = affine.for %j = 0 to 2 iter_args(%old = %picked) -> tensor<3xi32> {
    %new = linalg.mul ins(%old, %t : tensor<3xi32>, tensor<3xi32>) outs(%old : tensor<3xi32>) -> tensor<3xi32>
    affine.yield %new : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @forgotten_rank
// CHECK: memref.cast %arg0 : memref<2x3xf32> to memref<*xf32>
// CHECK: memref.rank
func.func @forgotten_rank(%t: tensor<2x3xf32>) -> (index, tensor<?x3xf32>) {
  %any = tensor.cast %t : tensor<2x3xf32> to tensor<*xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %back = tensor.cast %any : tensor<*xf32> to tensor<?x3xf32>
  return %rank, %back : index, tensor<?x3xf32>
}
