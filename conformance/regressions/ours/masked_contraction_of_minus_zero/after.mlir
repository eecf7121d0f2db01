module {
  func.func @main(%arg0: vector<2x2xf32>, %arg1: vector<2xf32>, %arg2: vector<2x2xi1>) -> vector<2xf32> {
    %0 = arith.constant dense<2.000000e+00> : vector<2xf32>
    %1 = tile.reshape %0 : vector<2xf32> -> vector<1x2xf32>
    %2 = tile.broadcast %1 : vector<1x2xf32> -> vector<2x2xf32>
    %3 = arith.mulf %arg0, %2 : vector<2x2xf32>
    %4 = arith.constant dense<0.000000e+00> : vector<2x2xf32>
    %5 = arith.select %arg2, %3, %4 : vector<2x2xi1>, vector<2x2xf32>
    %6 = tile.reduce %5 axis 1 : (vector<2x2xf32>) -> vector<2xf32> {
    ^bb0(%arg3: f32, %arg4: f32):
      %7 = arith.addf %arg3, %arg4 : f32
      tile.yield %7 : f32
    }
    %8 = arith.addf %arg1, %6 : vector<2xf32>
    func.return %8 : vector<2xf32>
  }
}
