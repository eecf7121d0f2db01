func.func @main() -> tensor<1x1x1xi32> {
  %0 = "tosa.const"() {values = dense<-1> : tensor<1x1x1xi8>} : () -> tensor<1x1x1xi8>
  %1 = "tosa.const"() {values = dense<16> : tensor<1x1x1xi8>} : () -> tensor<1x1x1xi8>
  %2 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %3 = "tosa.mul"(%0, %1, %2) : (tensor<1x1x1xi8>, tensor<1x1x1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  func.return %3 : tensor<1x1x1xi32>
}
