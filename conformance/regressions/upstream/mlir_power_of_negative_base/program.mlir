func.func @main(%arg0: f32) -> f32 {
  %0 = arith.constant 4.000000e+00 : f32
  %1 = math.powf %arg0, %0 : f32
  func.return %1 : f32
}
