func.func @main(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i1
  %1 = arith.index_cast %0 : i1 to index
  func.return %1 : index
}
