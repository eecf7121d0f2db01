module {
  func.func @main(%arg0: vector<3xf32>) -> f32 {
    %0 = arith.constant dense<false> : vector<3xi1>
    %1 = arith.constant dense<-0.000000e+00> : vector<3xf32>
    %2 = arith.select %0, %arg0, %1 : vector<3xi1>, vector<3xf32>
    %3 = tile.reduce %2 axis 0 : (vector<3xf32>) -> f32 {
    ^bb0(%arg1: f32, %arg2: f32):
      %4 = arith.addf %arg1, %arg2 : f32
      tile.yield %4 : f32
    }
    func.return %3 : f32
  }
}
