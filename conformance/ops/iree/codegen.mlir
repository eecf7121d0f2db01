// RUN: tilecheck run %s --entry launch | FileCheck %s --check-prefix=LAUNCH
// RUN: not tilecheck run %s --entry race | FileCheck %s --check-prefix=RACE
// RUN: tilecheck run %s --entry rows | FileCheck %s --check-prefix=ROWS
// RUN: tilecheck run %s --entry microkernel | FileCheck %s --check-prefix=MICROKERNEL

!input = !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xi32>>
!output = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi32>>
#layout = #hal.pipeline.layout<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer, ReadOnly>, #hal.pipeline.binding<storage_buffer>]>

// Each workgroup stores one element, at its place times the push constant.
func.func @reverse() {
  %c1 = arith.constant 1 : index
  iree_codegen.workgroup_count_hint(2)
  %step = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %input = hal.interface.binding.subspan layout(#layout) binding(0) flags(ReadOnly) : memref<2xi32>
  %output = hal.interface.binding.subspan layout(#layout) binding(1) : memref<2xi32>
  %id = hal.interface.workgroup.id[0] : index
  %count = hal.interface.workgroup.count[0] : index
  %last = arith.subi %count, %c1 : index
  %from = arith.subi %last, %id : index
  %to = arith.muli %id, %step : index
  %0 = iree_codegen.load_from_buffer %input : memref<2xi32> -> tensor<2xi32>
  %1 = iree_codegen.fusion_barrier %0 : tensor<2xi32>
  %2 = tensor.extract_slice %1[%from] [1] [1] : tensor<2xi32> to tensor<1xi32>
  %3 = memref.subview %output[%to] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
  iree_codegen.store_to_buffer %2, %3 : tensor<1xi32> into memref<1xi32, strided<[1], offset: ?>>
  return
}

iree_codegen.dispatch_config @reverse workgroup_size = [1, 1, 1] {
  %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
  iree_codegen.yield %x, %y, %z : index, index, index
}

// LAUNCH: result0 = [6, 5]
func.func @launch() -> tensor<2xi32> {
  %x = arith.constant dense<[5, 6]> : tensor<2xi32>
  %0 = "tilecheck.dispatch"(%x) ({}) {callee = @reverse, subspans = [!input, !output], bindings = array<i64: 0, 1>,
      offsets = array<i64: 0, 0>, constants = array<i64: 1>, workload = array<i64>} : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// RACE: undefined (race)
func.func @race() -> tensor<2xi32> {
  %x = arith.constant dense<[5, 6]> : tensor<2xi32>
  %0 = "tilecheck.dispatch"(%x) ({}) {callee = @reverse, subspans = [!input, !output], bindings = array<i64: 0, 1>,
      offsets = array<i64: 0, 0>, constants = array<i64: 0>, workload = array<i64>} : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @copy_rows() {
  %c0 = arith.constant 0 : index
  %input = hal.interface.binding.subspan layout(#layout) binding(0) flags(ReadOnly) : memref<2x2xi32>
  %output = hal.interface.binding.subspan layout(#layout) binding(1) : memref<2x2xi32>
  %0 = vector.load %input[%c0, %c0] : memref<2x2xi32>, vector<4xi32>
  vector.store %0, %output[%c0, %c0] : memref<2x2xi32>, vector<4xi32>
  return
}

// ROWS: result0 = [1, 2, 3, 4]
func.func @rows() -> tensor<4xi32> {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = "tilecheck.dispatch"(%x) ({}) {callee = @copy_rows, bindings = array<i64: 0, 1>, offsets = array<i64: 0, 0>,
      subspans = [!iree_tensor_ext.dispatch.tensor<readonly:tensor<4xi32>>, !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xi32>>],
      constants = array<i64>, workload = array<i64>} : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// The flags are those of f32 and of accumulation.
// MICROKERNEL: result0 = [103, 104, 106, 108]
func.func @microkernel() -> tensor<1x1x2x2xf32> {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %flags = arith.constant 257 : i32
  %a = arith.constant dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
  %b = arith.constant dense<[[[[3.0], [4.0]]]]> : tensor<1x1x2x1xf32>
  %c = arith.constant dense<100.0> : tensor<1x1x2x2xf32>
  %0:2 = iree_codegen.ukernel.generic "iree_uk_mmt4d" ins(%a, %b : tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>)
      outs(%c : tensor<1x1x2x2xf32>) (%c1, %c1, %c1, %two, %two, %one, %flags : index, index, index, i32, i32, i32, i32)
      strided_dims([[0], [0], [0]]) -> tensor<1x1x2x2xf32>, i32
  return %0#0 : tensor<1x1x2x2xf32>
}
