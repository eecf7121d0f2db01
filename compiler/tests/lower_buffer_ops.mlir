// RUN: tilecheck opt %s --passes 'lower-buffer-ops' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @clone_and_grow
// CHECK: memref.alloc() : memref<3xi32>
// CHECK: memref.alloc() : memref<4xi32>
// CHECK: memref.copy
// CHECK-NEXT: memref.dealloc
func.func @clone_and_grow(%x: memref<3xi32>, %last: i32) -> memref<4xi32> {
  %c3 = arith.constant 3 : index
  %copy = bufferization.clone %x : memref<3xi32> to memref<3xi32>
  %grown = memref.realloc %copy : memref<3xi32> to memref<4xi32>
  memref.store %last, %grown[%c3] : memref<4xi32>
  return %grown : memref<4xi32>
}

// CHECK-LABEL: @reshape
// CHECK: memref.reinterpret_cast %arg0
func.func @reshape(%x: memref<6xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %shape = memref.alloca() : memref<2xi32>
  memref.store %two, %shape[%c0] : memref<2xi32>
  memref.store %three, %shape[%c1] : memref<2xi32>
  %grid = memref.reshape %x(%shape) : (memref<6xi32>, memref<2xi32>) -> memref<?x?xi32>
  %r = memref.load %grid[%c1, %c1] : memref<?x?xi32>
  return %r : i32
}

// CHECK-LABEL: @conditional_frees
// CHECK-COUNT-3: memref.dealloc
// CHECK-NOT: bufferization
func.func @conditional_frees(%x: memref<3xi32>, %owned: i1) -> (memref<3xi32>, i1) {
  %true = arith.constant true
  %kept = bufferization.clone %x : memref<3xi32> to memref<3xi32>
  %lost = memref.alloc() : memref<3xi32>
  %r = bufferization.dealloc (%kept, %lost, %lost : memref<3xi32>, memref<3xi32>, memref<3xi32>) if (%owned, %true, %true)
      retain (%kept : memref<3xi32>)
  return %kept, %r : memref<3xi32>, i1
}

// CHECK-LABEL: @forgotten_rank
// CHECK: %[[RANK:.*]] = arith.constant 2 : index
// CHECK: return %[[RANK]]
func.func @forgotten_rank(%x: memref<2x3xi32>) -> (index, index, i32) {
  %c1 = arith.constant 1 : index
  %any = memref.cast %x : memref<2x3xi32> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  %size = memref.dim %any, %c1 : memref<*xi32>
  %back = memref.cast %any : memref<*xi32> to memref<?x3xi32>
  %element = memref.load %back[%c1, %c1] : memref<?x3xi32>
  return %rank, %size, %element : index, index, i32
}

// CHECK-LABEL: @atomic_in_a_scope
// CHECK: scf.while
// CHECK-NEXT: arith.muli
// CHECK-NEXT: tile.compare_exchange
func.func @atomic_in_a_scope(%x: memref<2xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %r = memref.alloca_scope -> (i32) {
    memref.prefetch %x[%c1], write, locality<3>, data : memref<2xi32>
    %old = memref.generic_atomic_rmw %x[%c1] : memref<2xi32> {
    ^bb0(%value: i32):
      %square = arith.muli %value, %value : i32
      memref.atomic_yield %square : i32
    }
    memref.alloca_scope.return %old : i32
  }
  return %r : i32
}

// CHECK-LABEL: @same_buffer
// CHECK-COUNT-2: tile.pointer_cast
func.func @same_buffer(%x: memref<4xi32>) -> i1 {
  %tail = memref.subview %x[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  %a = memref.extract_aligned_pointer_as_index %x : memref<4xi32> -> index
  %b = memref.extract_aligned_pointer_as_index %tail : memref<3xi32, strided<[1], offset: 1>> -> index
  %r = arith.cmpi eq, %a, %b : index
  return %r : i1
}

// CHECK-LABEL: @atomic_in_a_parallel_loop
// CHECK: scf.parallel
// CHECK: tile.compare_exchange
func.func @atomic_in_a_parallel_loop(%x: memref<2x3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  scf.parallel (%i) = (%c0) to (%c5) step (%c1) {
    %old = memref.generic_atomic_rmw %x[%c1, %c1] : memref<2x3xf32> {
    ^bb0(%value: f32):
      %negated = arith.negf %value : f32
      memref.atomic_yield %negated : f32
    }
  }
  return
}
