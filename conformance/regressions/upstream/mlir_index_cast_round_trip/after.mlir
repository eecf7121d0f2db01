module {
  func.func @main(%arg0: index) -> index {
    return %arg0 : index
  }
}

