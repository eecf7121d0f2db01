func.func @main(%x: tensor<?x6xi32>) -> tensor<?x1xi32> {
  %factor = "tosa.const"() <{values = dense<3333> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = "tosa.reduce_max"(%x) <{axis = 1 : i32}> : (tensor<?x6xi32>) -> tensor<?x1xi32>
  %1 = "tosa.mul"(%0, %factor, %shift) : (tensor<?x1xi32>, tensor<1x1xi32>, tensor<1xi8>) -> tensor<?x1xi32>
  return %1 : tensor<?x1xi32>
}
