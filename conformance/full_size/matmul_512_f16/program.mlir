module {
  tt.func public @matmul(%arg0: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg1: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg2: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %arg3: i32 {tt.divisibility = 16 : i32}, %arg4: i32 {tt.divisibility = 16 : i32}, %arg5: i32 {tt.divisibility = 16 : i32}) attributes {noinline = false} {
    %0 = arith.constant dense<0.000000e+00> : tensor<64x64xf32>
    %1 = arith.constant dense<0.000000e+00> : tensor<32x64xf16>
    %2 = arith.constant dense<0.000000e+00> : tensor<64x32xf16>
    %3 = arith.constant 32 : i32
    %4 = arith.constant 0 : i32
    %5 = arith.constant 64 : i32
    %6 = tt.get_program_id x : i32
    %7 = arith.muli %6, %5 : i32
    %8 = tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32>
    %9 = tt.expand_dims %8 {axis = 1 : i32} : tensor<64xi32> -> tensor<64x1xi32>
    %10 = tt.splat %7 : i32 -> tensor<64x1xi32>
    %11 = arith.addi %10, %9 : tensor<64x1xi32>
    %12 = tt.get_program_id y : i32
    %13 = arith.muli %12, %5 : i32
    %14 = tt.expand_dims %8 {axis = 0 : i32} : tensor<64xi32> -> tensor<1x64xi32>
    %15 = tt.splat %13 : i32 -> tensor<1x64xi32>
    %16 = arith.addi %15, %14 : tensor<1x64xi32>
    %17 = scf.for %arg6 = %4 to %arg5 step %3 iter_args(%arg7 = %0) -> (tensor<64x64xf32>) : i32 {
      %18 = tt.make_range {end = 32 : i32, start = 0 : i32} : tensor<32xi32>
      %19 = tt.splat %arg6 : i32 -> tensor<32xi32>
      %20 = arith.addi %19, %18 : tensor<32xi32>
      %21 = tt.splat %arg3 : i32 -> tensor<64x1xi32>
      %22 = arith.cmpi slt, %11, %21 : tensor<64x1xi32>
      %23 = tt.expand_dims %20 {axis = 0 : i32} : tensor<32xi32> -> tensor<1x32xi32>
      %24 = tt.splat %arg5 : i32 -> tensor<1x32xi32>
      %25 = arith.cmpi slt, %23, %24 : tensor<1x32xi32>
      %26 = tt.broadcast %22 : tensor<64x1xi1> -> tensor<64x32xi1>
      %27 = tt.broadcast %25 : tensor<1x32xi1> -> tensor<64x32xi1>
      %28 = arith.andi %26, %27 : tensor<64x32xi1>
      %29 = tt.splat %arg5 : i32 -> tensor<64x1xi32>
      %30 = arith.muli %11, %29 : tensor<64x1xi32>
      %31 = tt.splat %arg0 : !tt.ptr<f16> -> tensor<64x1x!tt.ptr<f16>>
      %32 = tt.addptr %31, %30 : tensor<64x1x!tt.ptr<f16>>, tensor<64x1xi32>
      %33 = tt.broadcast %32 : tensor<64x1x!tt.ptr<f16>> -> tensor<64x32x!tt.ptr<f16>>
      %34 = tt.broadcast %23 : tensor<1x32xi32> -> tensor<64x32xi32>
      %35 = tt.addptr %33, %34 : tensor<64x32x!tt.ptr<f16>>, tensor<64x32xi32>
      %36 = tt.load %35, %28, %2 : tensor<64x32x!tt.ptr<f16>>
      %37 = tt.expand_dims %20 {axis = 1 : i32} : tensor<32xi32> -> tensor<32x1xi32>
      %38 = tt.splat %arg5 : i32 -> tensor<32x1xi32>
      %39 = arith.cmpi slt, %37, %38 : tensor<32x1xi32>
      %40 = tt.splat %arg4 : i32 -> tensor<1x64xi32>
      %41 = arith.cmpi slt, %16, %40 : tensor<1x64xi32>
      %42 = tt.broadcast %39 : tensor<32x1xi1> -> tensor<32x64xi1>
      %43 = tt.broadcast %41 : tensor<1x64xi1> -> tensor<32x64xi1>
      %44 = arith.andi %42, %43 : tensor<32x64xi1>
      %45 = tt.splat %arg4 : i32 -> tensor<32x1xi32>
      %46 = arith.muli %37, %45 : tensor<32x1xi32>
      %47 = tt.splat %arg1 : !tt.ptr<f16> -> tensor<32x1x!tt.ptr<f16>>
      %48 = tt.addptr %47, %46 : tensor<32x1x!tt.ptr<f16>>, tensor<32x1xi32>
      %49 = tt.broadcast %48 : tensor<32x1x!tt.ptr<f16>> -> tensor<32x64x!tt.ptr<f16>>
      %50 = tt.broadcast %16 : tensor<1x64xi32> -> tensor<32x64xi32>
      %51 = tt.addptr %49, %50 : tensor<32x64x!tt.ptr<f16>>, tensor<32x64xi32>
      %52 = tt.load %51, %44, %1 : tensor<32x64x!tt.ptr<f16>>
      %53 = tt.dot %36, %52, %arg7, inputPrecision = tf32 : tensor<64x32xf16> * tensor<32x64xf16> -> tensor<64x64xf32>
      scf.yield %53 : tensor<64x64xf32>
    }
    %54 = tt.splat %arg3 : i32 -> tensor<64x1xi32>
    %55 = arith.cmpi slt, %11, %54 : tensor<64x1xi32>
    %56 = tt.splat %arg4 : i32 -> tensor<1x64xi32>
    %57 = arith.cmpi slt, %16, %56 : tensor<1x64xi32>
    %58 = tt.broadcast %55 : tensor<64x1xi1> -> tensor<64x64xi1>
    %59 = tt.broadcast %57 : tensor<1x64xi1> -> tensor<64x64xi1>
    %60 = arith.andi %58, %59 : tensor<64x64xi1>
    %61 = tt.splat %arg4 : i32 -> tensor<64x1xi32>
    %62 = arith.muli %11, %61 : tensor<64x1xi32>
    %63 = tt.splat %arg2 : !tt.ptr<f16> -> tensor<64x1x!tt.ptr<f16>>
    %64 = tt.addptr %63, %62 : tensor<64x1x!tt.ptr<f16>>, tensor<64x1xi32>
    %65 = tt.broadcast %64 : tensor<64x1x!tt.ptr<f16>> -> tensor<64x64x!tt.ptr<f16>>
    %66 = tt.broadcast %16 : tensor<1x64xi32> -> tensor<64x64xi32>
    %67 = tt.addptr %65, %66 : tensor<64x64x!tt.ptr<f16>>, tensor<64x64xi32>
    %68 = arith.truncf %17 : tensor<64x64xf32> to tensor<64x64xf16>
    tt.store %67, %68, %60 : tensor<64x64x!tt.ptr<f16>>
    tt.return
  }
}
