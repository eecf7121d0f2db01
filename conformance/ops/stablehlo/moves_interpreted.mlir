// RUN: tilecheck run %s --entry more_dynamic | FileCheck %s --check-prefix=MORE_DYNAMIC
// MORE_DYNAMIC: result0 = [0, 1, 2, 3, 0, 4, 5, 6]
// MORE_DYNAMIC: result1 = [1, 2, 4, 5]
func.func @more_dynamic() -> (tensor<?x?xf32>, tensor<2x?xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %low = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %none = stablehlo.constant dense<[0, 0]> : tensor<2xi32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %r0 = stablehlo.dynamic_pad %m, %zero, %low, %none, %none : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r1 = stablehlo.set_dimension_size %m, %two, dim = 1 : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x?xf32>
  return %r0, %r1 : tensor<?x?xf32>, tensor<2x?xf32>
}

// RUN: tilecheck run %s --entry random_bits | FileCheck %s --check-prefix=RANDOM_BITS
// RANDOM_BITS: result0 = [1, 5]
// RANDOM_BITS: result1 = [43444564, 2150618427, 3979645651, 3745730563, 1672743891, 4240503393]
// RANDOM_BITS: result2 = [1, 4]
// RANDOM_BITS: result3 = [9236835810183407956, 16087790271692313299]
// RANDOM_BITS: result4 = [1, 4]
// RANDOM_BITS: result5 = [2100602697, 2847456232, 2074354647, 800269529, 1828267006]
// RANDOM_BITS: result6 = [1, 4]
// RANDOM_BITS: result7 = [12229731395331991369, 3437131457114678231, 13465615291114923006]
func.func @random_bits() -> (tensor<2xui64>, tensor<3x2xui32>, tensor<2xui64>, tensor<2xui64>, tensor<2xui64>, tensor<5xui32>, tensor<2xui64>, tensor<3xui64>) {
  %state = stablehlo.constant dense<[1, 2]> : tensor<2xui64>
  %r0, %r1 = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x2xui32>)
  %r2, %r3 = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui64>)
  %r4, %r5 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui32>)
  %r6, %r7 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : tensor<2xui64>, tensor<3x2xui32>, tensor<2xui64>, tensor<2xui64>, tensor<2xui64>, tensor<5xui32>, tensor<2xui64>, tensor<3xui64>
}

// RUN: tilecheck run %s --entry random_in_range | FileCheck %s --check-prefix=RANDOM_IN_RANGE
// RANDOM_IN_RANGE: result0 = [3, 3, 3]
func.func @random_in_range() -> (tensor<3xi32>) {
  %low = stablehlo.constant dense<3> : tensor<i32>
  %high = stablehlo.constant dense<4> : tensor<i32>
  %shape = stablehlo.constant dense<[3]> : tensor<1xi64>
  %r0 = stablehlo.rng %low, %high, %shape, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<3xi32>
  return %r0 : tensor<3xi32>
}
