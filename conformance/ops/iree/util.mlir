// RUN: tilecheck run %s --entry main --arg 8 | FileCheck %s
// RUN: not tilecheck run %s --entry main --arg 6 | FileCheck %s --check-prefix=PROMISE
// RUN: tilecheck run %s --entry double --arg %S/three.npy | FileCheck %s --check-prefix=DOUBLE

util.global private @count : index

util.initializer {
  %0 = util.unfoldable_constant 3 : index
  util.global.store %0, @count : index
  util.return
}

// DOUBLE: result0 = [2, 4, 6]
util.func public @double(%input: !hal.buffer_view) -> !hal.buffer_view {
  %size = hal.buffer_view.dim<%input : !hal.buffer_view>[0] : index
  %0 = hal.tensor.import %input "input0" : !hal.buffer_view -> tensor<?xi32>{%size}
  %1 = arith.addi %0, %0 : tensor<?xi32>
  %2 = hal.tensor.export %1 "output0" : tensor<?xi32>{%size} -> !hal.buffer_view
  util.return %2 : !hal.buffer_view
}

util.func private @load() -> index {
  %0 = util.global.load @count : index
  util.return %0 : index
}

// CHECK: result0 = [3]
// CHECK: result1 = [8]
// PROMISE: undefined (promise)
util.func public @main(%n: index) -> (index, index) {
  %0 = util.call @load() : () -> index
  %1 = util.assume.int %n<umin = 4, umax = 64, udiv = 4> : index
  %2 = util.optimization_barrier %1 : index
  util.return %0, %2 : index, index
}
