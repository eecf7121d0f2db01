// RUN: tilecheck run %s --entry branches_and_loops | FileCheck %s --check-prefix=BRANCHES_AND_LOOPS
// RUN: tilecheck diff %s --entry branches_and_loops --on cpu
// BRANCHES_AND_LOOPS: result0 = [32]
// BRANCHES_AND_LOOPS: result1 = [20]
// BRANCHES_AND_LOOPS: result2 = [1]
// BRANCHES_AND_LOOPS: result3 = [1]
func.func @branches_and_loops() -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %limit = stablehlo.constant dense<20> : tensor<i32>
  %no = stablehlo.constant dense<false> : tensor<i1>
  %r0 = stablehlo.while(%n = %one) : tensor<i32>
  cond {
    %goes_on = stablehlo.compare LT, %n, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %twice = stablehlo.add %n, %n : tensor<i32>
    stablehlo.return %twice : tensor<i32>
  }
  %r1 = "stablehlo.if"(%no) ({
    stablehlo.return %one : tensor<i32>
  }, {
    stablehlo.return %limit : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  %r2 = "stablehlo.case"(%limit) ({
    stablehlo.return %limit : tensor<i32>
  }, {
    stablehlo.return %limit : tensor<i32>
  }, {
    stablehlo.return %one : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %r3 = stablehlo.optimization_barrier %one : tensor<i32>
  return %r0, %r1, %r2, %r3 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

// RUN: tilecheck run %s --entry annotations | FileCheck %s --check-prefix=ANNOTATIONS
// RUN: tilecheck diff %s --entry annotations --on cpu
// ANNOTATIONS: result0 = [-1, -2, -3, -4, -5, -6]
// ANNOTATIONS: result1 = [1, 2, 3, 4, 5, 6]
// ANNOTATIONS: result2 = [1, 2, 3, 4, 5, 6]
func.func @annotations() -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %r0 = stablehlo.composite "example.negate" %m {decomposition = @negate} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r1 = stablehlo.custom_call @Sharding(%m) {mhlo.sharding = "{replicated}"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r2 = sdy.sharding_constraint %m <@mesh, [{}, {}]> : tensor<2x3xf32>
  return %r0, %r1, %r2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func private @negate(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %y = stablehlo.negate %x : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}
