module {
  func.func @main(%arg0: vector<5x1xf16>, %arg1: vector<5xf16>) -> vector<5xf16> {
    %0 = arith.constant dense<false> : vector<5x1xi1>
    %1 = arith.constant dense<0.000000e+00> : vector<5x1xf16>
    %2 = arith.select %0, %arg0, %1 : vector<5x1xi1>, vector<5x1xf16>
    %3 = tile.reduce %2 axis 1 : (vector<5x1xf16>) -> vector<5xf16> {
    ^bb0(%arg2: f16, %arg3: f16):
      %4 = arith.addf %arg2, %arg3 : f16
      tile.yield %4 : f16
    }
    %5 = arith.addf %arg1, %3 : vector<5xf16>
    func.return %5 : vector<5xf16>
  }
}
