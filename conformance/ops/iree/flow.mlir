// RUN: tilecheck run %s --entry parts --arg 1 | FileCheck %s --check-prefix=PARTS
// RUN: not tilecheck run %s --entry parts --arg 3 | FileCheck %s --check-prefix=BOUNDS
// RUN: tilecheck run %s --entry unchanged --arg 2 | FileCheck %s --check-prefix=UNCHANGED
// RUN: tilecheck run %s --entry dispatches | FileCheck %s --check-prefix=DISPATCHES

// PARTS: result0 = [2, 3]
// PARTS: result1 = [2, 3, 3, 4]
// PARTS: result2 = [1, 2, 3, 2]
// BOUNDS: undefined (out-of-bounds)
util.func public @parts(%i: index) -> (tensor<2xi32>, tensor<2x2xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = flow.tensor.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = flow.tensor.slice %x[%i for %c2] : tensor<4xi32> -> tensor<2xi32>
  %1 = flow.tensor.update %0, %x[%c0] : tensor<2xi32> -> %x as tensor<4xi32>
  %2 = flow.tensor.reshape %1 : tensor<4xi32> -> tensor<2x2xi32>
  %3 = flow.tensor.load %x[%i] : tensor<4xi32>
  %4 = flow.tensor.store %3, %x[%c3] : tensor<4xi32>
  util.return %0, %2, %4 : tensor<2xi32>, tensor<2x2xi32>, tensor<4xi32>
}

#encoding = #iree_encoding.identity

// UNCHANGED: result0 = [7, 7]
util.func public @unchanged(%n: index) -> tensor<?xi32> {
  %seven = arith.constant 7 : i32
  %empty = flow.tensor.empty : tensor<?xi32>{%n}
  %alloca = flow.tensor.alloca : tensor<?xi32>{%n}
  %0 = flow.tensor.splat %seven : tensor<?xi32>{%n}
  %1 = flow.tensor.clone %0 : tensor<?xi32>{%n}
  %2 = flow.tensor.tie_shape %1 : tensor<?xi32>{%n}
  %3 = flow.tensor.barrier %2 : tensor<?xi32>{%n} on #hal.device.promise<@device>
  %4 = flow.tensor.transfer %3 : tensor<?xi32>{%n} to #hal.device.promise<@device>
  %5 = iree_tensor_ext.compute_barrier.start %4 : tensor<?xi32>{%n} -> tensor<?xi32>
  %6 = iree_tensor_ext.compute_barrier.end %5 : tensor<?xi32>{%n} -> tensor<?xi32>
  %7 = iree_encoding.set_encoding %6 : tensor<?xi32> -> tensor<?xi32, #encoding>
  %8 = iree_encoding.unset_encoding %7 : tensor<?xi32, #encoding> -> tensor<?xi32>{%n}
  %9 = flow.tensor.encode %8 : tensor<?xi32>{%n} -> tensor<?xi32>{%n}
  util.return %9 : tensor<?xi32>
}

!input = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>
!output = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi32>>
!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xi32>>

flow.executable private @executable {
  flow.executable.export public @odd workgroups(%n: index) -> (index, index, index) {
    %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)
    flow.return %x, %y, %z : index, index, index
  }
  builtin.module {
    func.func @odd(%input: !input, %size: index, %output: !output) {
      %n = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
      %sized = flow.dispatch.tie_shape %input : !input{%n}
      %0 = iree_tensor_ext.dispatch.tensor.load %sized, offsets = [1], sizes = [2], strides = [2] : !input{%n} -> tensor<2xi32>
      iree_tensor_ext.dispatch.tensor.store %0, %output, offsets = [0], sizes = [2], strides = [1] : tensor<2xi32> -> !output
      return
    }
  }
}

// DISPATCHES: result0 = [4, 8]
// DISPATCHES: result1 = [16, 64]
util.func public @dispatches() -> (tensor<2xi32>, tensor<2xi32>) {
  %c4 = arith.constant 4 : index
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %sized = flow.tensor.reshape %x : tensor<4xi32> -> tensor<?xi32>{%c4}
  %0 = flow.dispatch @executable::@odd[%c4](%sized, %c4) : (tensor<?xi32>{%c4}, index) -> tensor<2xi32>
  %1 = flow.dispatch.region -> (tensor<2xi32>) {
    %3 = arith.addi %0, %0 : tensor<2xi32>
    flow.return %3 : tensor<2xi32>
  }
  %2 = flow.dispatch.workgroups(%1) : (tensor<2xi32>) -> %1 = (%buffer: !both) {
    %3 = iree_tensor_ext.dispatch.tensor.load %buffer, offsets = [0], sizes = [2], strides = [1] : !both -> tensor<2xi32>
    %4 = arith.muli %3, %3 : tensor<2xi32>
    iree_tensor_ext.dispatch.tensor.store %4, %buffer, offsets = [0], sizes = [2], strides = [1] : tensor<2xi32> -> !both
    flow.return
  }
  util.return %1, %2 : tensor<2xi32>, tensor<2xi32>
}
