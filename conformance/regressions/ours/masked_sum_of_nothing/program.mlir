func.func @main(%arg0: vector<3xf32>) -> f32 {
  %0 = arith.constant dense<false> : vector<3xi1>
  %1 = vector.mask %0 {
    %2 = vector.reduction <add>, %arg0 : vector<3xf32> into f32
    vector.yield %2 : f32
  } : vector<3xi1> -> f32
  func.return %1 : f32
}
