func.func @main(%arg0: vector<2x2xi32>) -> vector<1x2xi32> {
  %0 = arith.constant dense<2> : vector<2x1xi32>
  %1 = vector.insert_strided_slice %0, %arg0 {offsets = [0, 1], strides = [1, 1]} : vector<2x1xi32> into vector<2x2xi32>
  %2 = vector.extract_strided_slice %1 {offsets = [1], sizes = [1], strides = [1]} : vector<2x2xi32> to vector<1x2xi32>
  func.return %2 : vector<1x2xi32>
}
