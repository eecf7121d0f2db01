module {
  tt.func public @attention_causal(%arg0: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg1: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg2: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg3: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg4: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg5: i32 {tt.divisibility = 16 : i32}, %arg6: f32) attributes {noinline = false} {
    %0 = arith.constant dense<0xFF800000> : tensor<64xf32>
    %1 = arith.constant dense<0.000000e+00> : tensor<64xf32>
    %2 = arith.constant 0 : i32
    %3 = arith.constant dense<0.000000e+00> : tensor<64x64xf16>
    %4 = arith.constant dense<6.931472e-01> : tensor<64xf32>
    %5 = arith.constant dense<0xFF800000> : tensor<64x64xf32>
    %6 = arith.constant 1.442695e+00 : f32
    %7 = arith.constant 1 : i32
    %8 = arith.constant dense<0.000000e+00> : tensor<64x64xf32>
    %9 = arith.constant dense<64> : tensor<64x1xi32>
    %10 = arith.constant 64 : i32
    %11 = tt.get_program_id y : i32
    %12 = arith.muli %11, %arg5 : i32
    %13 = tt.get_program_id x : i32
    %14 = arith.muli %13, %10 : i32
    %15 = tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32>
    %16 = tt.splat %14 : i32 -> tensor<64xi32>
    %17 = arith.addi %16, %15 : tensor<64xi32>
    %18 = tt.expand_dims %15 {axis = 0 : i32} : tensor<64xi32> -> tensor<1x64xi32>
    %19 = tt.expand_dims %17 {axis = 1 : i32} : tensor<64xi32> -> tensor<64x1xi32>
    %20 = tt.splat %arg5 : i32 -> tensor<64x1xi32>
    %21 = arith.cmpi slt, %19, %20 : tensor<64x1xi32>
    %22 = tt.splat %12 : i32 -> tensor<64x1xi32>
    %23 = arith.addi %22, %19 : tensor<64x1xi32>
    %24 = arith.muli %23, %9 : tensor<64x1xi32>
    %25 = tt.splat %arg0 : !tt.ptr<f16> -> tensor<64x1x!tt.ptr<f16>>
    %26 = tt.addptr %25, %24 : tensor<64x1x!tt.ptr<f16>>, tensor<64x1xi32>
    %27 = tt.broadcast %26 : tensor<64x1x!tt.ptr<f16>> -> tensor<64x64x!tt.ptr<f16>>
    %28 = tt.broadcast %18 : tensor<1x64xi32> -> tensor<64x64xi32>
    %29 = tt.addptr %27, %28 : tensor<64x64x!tt.ptr<f16>>, tensor<64x64xi32>
    %30 = tt.broadcast %21 : tensor<64x1xi1> -> tensor<64x64xi1>
    %31 = tt.load %29, %30, %3 : tensor<64x64x!tt.ptr<f16>>
    %32 = arith.addi %13, %7 : i32
    %33 = arith.muli %32, %10 : i32
    %34 = arith.minsi %33, %arg5 : i32
    %35:3 = scf.for %arg7 = %2 to %34 step %10 iter_args(%arg8 = %0, %arg9 = %1, %arg10 = %8) -> (tensor<64xf32>, tensor<64xf32>, tensor<64x64xf32>) : i32 {
      %36 = tt.splat %arg7 : i32 -> tensor<64xi32>
      %37 = arith.addi %36, %15 : tensor<64xi32>
      %38 = tt.expand_dims %37 {axis = 1 : i32} : tensor<64xi32> -> tensor<64x1xi32>
      %39 = arith.addi %22, %38 : tensor<64x1xi32>
      %40 = arith.muli %39, %9 : tensor<64x1xi32>
      %41 = tt.broadcast %40 : tensor<64x1xi32> -> tensor<64x64xi32>
      %42 = arith.addi %41, %28 : tensor<64x64xi32>
      %43 = arith.cmpi slt, %38, %20 : tensor<64x1xi32>
      %44 = tt.splat %arg1 : !tt.ptr<f16> -> tensor<64x64x!tt.ptr<f16>>
      %45 = tt.addptr %44, %42 : tensor<64x64x!tt.ptr<f16>>, tensor<64x64xi32>
      %46 = tt.broadcast %43 : tensor<64x1xi1> -> tensor<64x64xi1>
      %47 = tt.load %45, %46, %3 : tensor<64x64x!tt.ptr<f16>>
      %48 = tt.trans %47 {order = array<i32: 1, 0>} : tensor<64x64xf16> -> tensor<64x64xf16>
      %49 = tt.dot %31, %48, %8, inputPrecision = tf32 : tensor<64x64xf16> * tensor<64x64xf16> -> tensor<64x64xf32>
      %50 = arith.mulf %arg6, %6 : f32
      %51 = tt.splat %50 : f32 -> tensor<64x64xf32>
      %52 = arith.mulf %49, %51 : tensor<64x64xf32>
      %53 = tt.expand_dims %37 {axis = 0 : i32} : tensor<64xi32> -> tensor<1x64xi32>
      %54 = tt.broadcast %53 : tensor<1x64xi32> -> tensor<64x64xi32>
      %55 = tt.broadcast %19 : tensor<64x1xi32> -> tensor<64x64xi32>
      %56 = arith.cmpi sle, %54, %55 : tensor<64x64xi32>
      %57 = arith.select %56, %52, %5 : tensor<64x64xi1>, tensor<64x64xf32>
      %58 = "tt.reduce"(%57) ({
      ^bb0(%arg11: f32, %arg12: f32):
        %59 = arith.maxnumf %arg11, %arg12 : f32
        tt.reduce.return %59 : f32
      }) {axis = 1 : i32} : (tensor<64x64xf32>) -> tensor<64xf32>
      %60 = arith.maxnumf %arg8, %58 : tensor<64xf32>
      %61 = tt.expand_dims %60 {axis = 1 : i32} : tensor<64xf32> -> tensor<64x1xf32>
      %62 = tt.broadcast %61 : tensor<64x1xf32> -> tensor<64x64xf32>
      %63 = arith.subf %57, %62 : tensor<64x64xf32>
      %64 = math.exp2 %63 : tensor<64x64xf32>
      %65 = arith.subf %arg8, %60 : tensor<64xf32>
      %66 = math.exp2 %65 : tensor<64xf32>
      %67 = arith.mulf %arg9, %66 : tensor<64xf32>
      %68 = "tt.reduce"(%64) ({
      ^bb0(%arg13: f32, %arg14: f32):
        %69 = arith.addf %arg13, %arg14 : f32
        tt.reduce.return %69 : f32
      }) {axis = 1 : i32} : (tensor<64x64xf32>) -> tensor<64xf32>
      %70 = arith.addf %67, %68 : tensor<64xf32>
      %71 = arith.truncf %64 : tensor<64x64xf32> to tensor<64x64xf16>
      %72 = tt.splat %arg2 : !tt.ptr<f16> -> tensor<64x64x!tt.ptr<f16>>
      %73 = tt.addptr %72, %42 : tensor<64x64x!tt.ptr<f16>>, tensor<64x64xi32>
      %74 = tt.load %73, %46, %3 : tensor<64x64x!tt.ptr<f16>>
      %75 = tt.expand_dims %66 {axis = 1 : i32} : tensor<64xf32> -> tensor<64x1xf32>
      %76 = tt.broadcast %75 : tensor<64x1xf32> -> tensor<64x64xf32>
      %77 = arith.mulf %arg10, %76 : tensor<64x64xf32>
      %78 = tt.dot %71, %74, %77, inputPrecision = tf32 : tensor<64x64xf16> * tensor<64x64xf16> -> tensor<64x64xf32>
      scf.yield %60, %70, %78 : tensor<64xf32>, tensor<64xf32>, tensor<64x64xf32>
    }
    %79 = tt.splat %arg3 : !tt.ptr<f16> -> tensor<64x1x!tt.ptr<f16>>
    %80 = tt.addptr %79, %24 : tensor<64x1x!tt.ptr<f16>>, tensor<64x1xi32>
    %81 = tt.broadcast %80 : tensor<64x1x!tt.ptr<f16>> -> tensor<64x64x!tt.ptr<f16>>
    %82 = tt.addptr %81, %28 : tensor<64x64x!tt.ptr<f16>>, tensor<64x64xi32>
    %83 = tt.expand_dims %35#1 {axis = 1 : i32} : tensor<64xf32> -> tensor<64x1xf32>
    %84 = tt.broadcast %83 : tensor<64x1xf32> -> tensor<64x64xf32>
    %85 = arith.divf %35#2, %84 : tensor<64x64xf32>
    %86 = arith.truncf %85 : tensor<64x64xf32> to tensor<64x64xf16>
    tt.store %82, %86, %30 : tensor<64x64x!tt.ptr<f16>>
    %87 = tt.splat %arg5 : i32 -> tensor<64xi32>
    %88 = arith.cmpi slt, %17, %87 : tensor<64xi32>
    %89 = tt.addptr %arg4, %12 : !tt.ptr<f32>, i32
    %90 = tt.splat %89 : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
    %91 = tt.addptr %90, %17 : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
    %92 = math.log2 %35#1 : tensor<64xf32>
    %93 = arith.addf %35#0, %92 : tensor<64xf32>
    %94 = arith.mulf %93, %4 : tensor<64xf32>
    tt.store %91, %94, %88 : tensor<64x!tt.ptr<f32>>
    tt.return
  }
}
