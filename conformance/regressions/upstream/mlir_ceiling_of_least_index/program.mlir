func.func @main(%arg0: index) -> index {
  %0 = arith.constant 2 : index
  %1 = index.ceildivs %arg0, %0
  func.return %1 : index
}
