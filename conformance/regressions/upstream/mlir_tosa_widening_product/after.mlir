module {
  func.func @main() -> tensor<1x1x1xi32> {
    %0 = "tosa.const"() <{values = dense<240> : tensor<1x1x1xi32>}> : () -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}

