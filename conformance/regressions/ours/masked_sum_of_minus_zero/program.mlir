func.func @main(%arg0: vector<5x1xf16>, %arg1: vector<5xf16>) -> vector<5xf16> {
  %0 = arith.constant dense<false> : vector<5x1xi1>
  %1 = vector.mask %0 {
    %2 = vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<5x1xf16> to vector<5xf16>
    vector.yield %2 : vector<5xf16>
  } : vector<5x1xi1> -> vector<5xf16>
  func.return %1 : vector<5xf16>
}
