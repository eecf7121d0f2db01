module {
  func.func @main(%arg0: index, %arg1: index) -> index {
    return %arg0 : index
  }
}

