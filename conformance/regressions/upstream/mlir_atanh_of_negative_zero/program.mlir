func.func @main(%arg0: f32) -> f32 {
  %0 = math.atanh %arg0 : f32
  func.return %0 : f32
}
