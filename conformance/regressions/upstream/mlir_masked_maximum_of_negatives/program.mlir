func.func @main(%arg0: f32, %arg1: vector<2xi1>, %arg2: vector<2xf32>) -> f32 {
  %0 = vector.mask %arg1 {
    %1 = vector.reduction <maximumf>, %arg2, %arg0 : vector<2xf32> into f32
    vector.yield %1 : f32
  } : vector<2xi1> -> f32
  func.return %0 : f32
}
