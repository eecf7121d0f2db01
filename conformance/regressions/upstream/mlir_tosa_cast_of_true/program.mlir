func.func @main() -> tensor<1x1x1x1xf32> {
  %0 = "tosa.const"() {values = dense<true> : tensor<1x1x1x1xi1>} : () -> tensor<1x1x1x1xi1>
  %1 = "tosa.cast"(%0) : (tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xf32>
  func.return %1 : tensor<1x1x1x1xf32>
}
