module {
  tt.func public @softmax(%arg0: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg1: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg2: i32) attributes {noinline = false} {
    %0 = arith.constant dense<0xFF800000> : tensor<1024xf32>
    %1 = tt.make_range {end = 1024 : i32, start = 0 : i32} : tensor<1024xi32>
    %2 = tt.get_program_id x : i32
    %3 = arith.muli %2, %arg2 : i32
    %4 = tt.splat %3 : i32 -> tensor<1024xi32>
    %5 = arith.addi %4, %1 : tensor<1024xi32>
    %6 = tt.splat %arg2 : i32 -> tensor<1024xi32>
    %7 = arith.cmpi slt, %1, %6 : tensor<1024xi32>
    %8 = tt.splat %arg0 : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>>
    %9 = tt.addptr %8, %5 : tensor<1024x!tt.ptr<f32>>, tensor<1024xi32>
    %10 = tt.load %9, %7, %0 : tensor<1024x!tt.ptr<f32>>
    %11 = "tt.reduce"(%10) ({
    ^bb0(%arg3: f32, %arg4: f32):
      %12 = arith.maxnumf %arg3, %arg4 : f32
      tt.reduce.return %12 : f32
    }) {axis = 0 : i32} : (tensor<1024xf32>) -> f32
    %13 = tt.splat %11 : f32 -> tensor<1024xf32>
    %14 = arith.subf %10, %13 : tensor<1024xf32>
    %15 = math.exp %14 : tensor<1024xf32>
    %16 = tt.splat %arg1 : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>>
    %17 = tt.addptr %16, %5 : tensor<1024x!tt.ptr<f32>>, tensor<1024xi32>
    %18 = "tt.reduce"(%15) ({
    ^bb0(%arg5: f32, %arg6: f32):
      %19 = arith.addf %arg5, %arg6 : f32
      tt.reduce.return %19 : f32
    }) {axis = 0 : i32} : (tensor<1024xf32>) -> f32
    %20 = tt.splat %18 : f32 -> tensor<1024xf32>
    %21 = arith.divf %15, %20 : tensor<1024xf32>
    tt.store %17, %21, %7 : tensor<1024x!tt.ptr<f32>>
    tt.return
  }
}
