func.func @main(%arg0: bf16) -> bf16 {
  %0 = math.ceil %arg0 : bf16
  func.return %0 : bf16
}
