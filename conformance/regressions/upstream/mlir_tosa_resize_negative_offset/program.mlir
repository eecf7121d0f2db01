func.func @main(%arg0: tensor<2x2x3x1xi8>) -> tensor<2x3x11x1xi32> {
  %0 = "tosa.const_shape"() {values = dense<[2, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = "tosa.const_shape"() {values = dense<[0, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = "tosa.const_shape"() {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = "tosa.resize"(%arg0, %0, %1, %2) {mode = #tosa.resize_mode<BILINEAR>} : (tensor<2x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3x11x1xi32>
  func.return %3 : tensor<2x3x11x1xi32>
}
