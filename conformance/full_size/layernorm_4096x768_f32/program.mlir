module {
  tt.func public @layernorm_fwd(%arg0: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg1: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg2: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg3: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg4: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg5: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg6: i32 {tt.divisibility = 16 : i32}, %arg7: f32) attributes {noinline = false} {
    %0 = arith.constant 1.000000e+00 : f32
    %1 = arith.constant dense<0.000000e+00> : tensor<1024xf32>
    %2 = tt.get_program_id x : i32
    %3 = tt.make_range {end = 1024 : i32, start = 0 : i32} : tensor<1024xi32>
    %4 = tt.splat %arg6 : i32 -> tensor<1024xi32>
    %5 = arith.cmpi slt, %3, %4 : tensor<1024xi32>
    %6 = arith.muli %2, %arg6 : i32
    %7 = tt.addptr %arg0, %6 : !tt.ptr<f32>, i32
    %8 = tt.splat %7 : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>>
    %9 = tt.addptr %8, %3 : tensor<1024x!tt.ptr<f32>>, tensor<1024xi32>
    %10 = tt.load %9, %5, %1 : tensor<1024x!tt.ptr<f32>>
    %11 = "tt.reduce"(%10) ({
    ^bb0(%arg8: f32, %arg9: f32):
      %12 = arith.addf %arg8, %arg9 : f32
      tt.reduce.return %12 : f32
    }) {axis = 0 : i32} : (tensor<1024xf32>) -> f32
    %13 = arith.sitofp %arg6 : i32 to f32
    %14 = arith.divf %11, %13 : f32
    %15 = tt.splat %14 : f32 -> tensor<1024xf32>
    %16 = arith.subf %10, %15 : tensor<1024xf32>
    %17 = arith.select %5, %16, %1 : tensor<1024xi1>, tensor<1024xf32>
    %18 = arith.mulf %17, %17 : tensor<1024xf32>
    %19 = "tt.reduce"(%18) ({
    ^bb0(%arg10: f32, %arg11: f32):
      %20 = arith.addf %arg10, %arg11 : f32
      tt.reduce.return %20 : f32
    }) {axis = 0 : i32} : (tensor<1024xf32>) -> f32
    %21 = arith.divf %19, %13 : f32
    %22 = arith.addf %21, %arg7 : f32
    %23 = math.sqrt %22 : f32
    %24 = arith.divf %0, %23 : f32
    %25 = tt.addptr %arg3, %6 : !tt.ptr<f32>, i32
    %26 = tt.splat %25 : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>>
    %27 = tt.addptr %26, %3 : tensor<1024x!tt.ptr<f32>>, tensor<1024xi32>
    %28 = tt.splat %24 : f32 -> tensor<1024xf32>
    %29 = arith.mulf %17, %28 : tensor<1024xf32>
    %30 = tt.splat %arg1 : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>>
    %31 = tt.addptr %30, %3 : tensor<1024x!tt.ptr<f32>>, tensor<1024xi32>
    %32 = tt.load %31, %5 : tensor<1024x!tt.ptr<f32>>
    %33 = arith.mulf %29, %32 : tensor<1024xf32>
    %34 = tt.splat %arg2 : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>>
    %35 = tt.addptr %34, %3 : tensor<1024x!tt.ptr<f32>>, tensor<1024xi32>
    %36 = tt.load %35, %5 : tensor<1024x!tt.ptr<f32>>
    %37 = arith.addf %33, %36 : tensor<1024xf32>
    tt.store %27, %37, %5 : tensor<1024x!tt.ptr<f32>>
    %38 = tt.addptr %arg4, %2 : !tt.ptr<f32>, i32
    tt.store %38, %14 : !tt.ptr<f32>
    %39 = tt.addptr %arg5, %2 : !tt.ptr<f32>, i32
    tt.store %39, %24 : !tt.ptr<f32>
    tt.return
  }
}
