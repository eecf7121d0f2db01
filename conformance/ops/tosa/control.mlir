// RUN: tilecheck run %s --entry branch --arg 1 | FileCheck %s --check-prefix=THEN
// RUN: tilecheck run %s --entry branch --arg 0 | FileCheck %s --check-prefix=ELSE
// RUN: tilecheck run %s --entry loop | FileCheck %s --check-prefix=LOOP
// RUN: tilecheck run %s --entry variable | FileCheck %s --check-prefix=VARIABLE

// THEN: result0 = [3]
// ELSE: result0 = [-3]
func.func @branch(%flag: i1) -> tensor<i32> {
  %condition = tensor.from_elements %flag : tensor<i1>
  %x = "tosa.const"() <{values = dense<-3> : tensor<i32>}> : () -> tensor<i32>
  %0 = tosa.cond_if %condition (%a = %x) : tensor<i1> (tensor<i32>) -> tensor<i32> {
  ^bb0(%a: tensor<i32>):
    %1 = tosa.abs %a : (tensor<i32>) -> tensor<i32>
    tosa.yield %1 : tensor<i32>
  } else {
  ^bb0(%a: tensor<i32>):
    tosa.yield %a : tensor<i32>
  }
  return %0 : tensor<i32>
}

// LOOP: result0 = [24]
func.func @loop() -> tensor<i32> {
  %start = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = tosa.while_loop (%x = %start) : (tensor<i32>) -> tensor<i32> {
    %limit = "tosa.const"() <{values = dense<20> : tensor<i32>}> : () -> tensor<i32>
    %1 = tosa.greater %limit, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %1 : tensor<i1>
  } do {
  ^bb0(%x: tensor<i32>):
    %1 = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %1 : tensor<i32>
  }
  return %0 : tensor<i32>
}

tosa.variable @state = dense<[1, 2]> : tensor<2xi32>

// VARIABLE: result0 = [1, 2]
// VARIABLE: result1 = [2, 4]
func.func @variable() -> (tensor<2xi32>, tensor<2xi32>) {
  %0 = tosa.variable_read @state : tensor<2xi32>
  %1 = tosa.add %0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.variable_write @state, %1 : tensor<2xi32>
  %2 = tosa.variable_read @state : tensor<2xi32>
  return %0, %2 : tensor<2xi32>, tensor<2xi32>
}
