// interpreter/tests/device_test.py holds each function and instruction against its definition.
// RUN: tilecheck run %s --entry known | FileCheck %s
// RUN: not tilecheck run %s --entry unknown_function | FileCheck %s --check-prefix=FUNCTION
// RUN: not tilecheck run %s --entry unknown_instruction | FileCheck %s --check-prefix=INSTRUCTION

// CHECK: result0 = [-3, 2]
// CHECK: result1 = [2, 1, 4, 3]
func.func @known() -> (tensor<2xi32>, tensor<4xi16>) {
  %x = arith.constant dense<[-2.5, 2.5]> : tensor<2xf32>
  %0 = tt.extern_elementwise %x {libname = "", libpath = "", pure = true, symbol = "__nv_float2int_rd"}
      : (tensor<2xf32>) -> tensor<2xi32>
  %halves = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi16>
  %1 = tt.elementwise_inline_asm "{ .reg .b16 a, b; mov.b32 {a, b}, $1; mov.b32 $0, {b, a}; }"
      {constraints = "=r,r", packed_element = 2 : i32, pure = true} %halves : tensor<4xi16> -> tensor<4xi16>
  return %0, %1 : tensor<2xi32>, tensor<4xi16>
}

// FUNCTION: unchecked{{.*}}my_function
func.func @unknown_function() -> f32 {
  %x = arith.constant 1.0 : f32
  %0 = tt.extern_elementwise %x {libname = "", libpath = "", pure = true, symbol = "my_function"} : (f32) -> f32
  return %0 : f32
}

// INSTRUCTION: unchecked{{.*}}%laneid
func.func @unknown_instruction() -> i32 {
  %0 = tt.elementwise_inline_asm "mov.u32 $0, %laneid;" {constraints = "=r", packed_element = 1 : i32, pure = true} -> i32
  return %0 : i32
}

// RUN: tilecheck run %s --entry memory --arg %S/iota.npy | FileCheck %s --check-prefix=MEMORY
// MEMORY: arg0 = [3, 1, 2, 3,
// MEMORY: result0 = [1]
func.func @memory(%x: !tt.ptr<i32>) -> i64 {
  %unused = tt.elementwise_inline_asm "{ .reg .b32 a; ld.global.b32 a, [$1 + 12]; st.global.b8 [$1], a; }"
      {constraints = "=r,l", packed_element = 1 : i32, pure = false} %x : !tt.ptr<i32> -> i32
  %start = tt.elementwise_inline_asm "mov.u64 $0, %globaltimer;" {constraints = "=l", packed_element = 1 : i32, pure = false} -> i64
  %end = tt.elementwise_inline_asm "mov.u64 $0, %globaltimer;" {constraints = "=l", packed_element = 1 : i32, pure = false} -> i64
  %elapsed = arith.subi %end, %start : i64
  return %elapsed : i64
}

// RUN: tilecheck run %s --entry guards --arg %S/iota.npy | FileCheck %s --check-prefix=GUARDS
// RUN: not tilecheck run %s --entry never_written | FileCheck %s --check-prefix=UNWRITTEN
// GUARDS: arg0 = [0, 1, 2, 3,
// GUARDS: result0 = [-6, 30]
func.func @guards(%memory: !tt.ptr<i32>) -> tensor<2xf32> {
  %x = arith.constant dense<[-3.0, 30.0]> : tensor<2xf32>
  %0 = tt.elementwise_inline_asm "{ .reg .pred p; setp.gt.f32 p, $1, 20.; @p mov.f32 $0, $1; @!p add.f32 $0, $1, $1; }"
      {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : tensor<2xf32> -> tensor<2xf32>
  %unused = tt.elementwise_inline_asm
      "{ .reg .pred p; .reg .b32 a; setp.eq.u64 p, $1, 0; @p ld.global.b32 a, [$1 + 99996]; @p st.global.b32 [$1], a; }"
      {constraints = "=r,l", packed_element = 1 : i32, pure = false} %memory : !tt.ptr<i32> -> i32
  return %0 : tensor<2xf32>
}

// UNWRITTEN: undefined{{.*}}result0[0]
func.func @never_written() -> tensor<2xf32> {
  %x = arith.constant dense<[-3.0, 30.0]> : tensor<2xf32>
  %0 = tt.elementwise_inline_asm "{ .reg .pred p; setp.gt.f32 p, $1, 20.; @p mov.f32 $0, $1; }"
      {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : tensor<2xf32> -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
