tt.func public @main(%arg0: !tt.ptr<i32>) {
  %0 = arith.constant dense<4> : tensor<16x2xi8>
  %1 = arith.constant dense<-2147483647> : tensor<4x2xi32>
  %2 = arith.constant dense<-24> : tensor<4x16xi8>
  %3 = tt.dot %2, %0, %1 : tensor<4x16xi8> * tensor<16x2xi8> -> tensor<4x2xi32>
  %4 = arith.constant dense<true> : tensor<4x2xi1>
  %5 = tt.splat %arg0 : !tt.ptr<i32> -> tensor<4x2x!tt.ptr<i32>>
  tt.store %5, %3, %4 : tensor<4x2x!tt.ptr<i32>>
  tt.return
}
