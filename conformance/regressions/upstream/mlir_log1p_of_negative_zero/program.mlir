func.func @main(%arg0: bf16) -> bf16 {
  %0 = math.log1p %arg0 : bf16
  func.return %0 : bf16
}
