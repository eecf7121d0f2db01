module {
  func.func @main(%arg0: vector<2x2xi32>) -> vector<1x2xi32> {
    %cst = arith.constant dense<2> : vector<1x2xi32>
    return %cst : vector<1x2xi32>
  }
}

