module {
  func.func @main(%arg0: tensor<1x2x3x3xf32>) -> tensor<1x3x5x5xf32> {
    %0 = "tosa.const"() <{values = dense<[[3, 3, 1, 1]]> : tensor<1x4xi32>}> : () -> tensor<1x4xi32>
    %1 = "tosa.const"() <{values = dense_resource<torch_tensor_3_torch.float32> : tensor<3xf32>}> : () -> tensor<3xf32>
    %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %3 = tosa.const_shape  {values = dense<[1, 5, 5, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %4 = tosa.const_shape  {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %5 = tosa.const_shape  {values = dense<[1, 1, 3, 25]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %6 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %7 = tosa.const_shape  {values = dense<[1, 3, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %8 = tosa.const_shape  {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %9 = tosa.const_shape  {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %10 = tosa.const_shape  {values = dense<[1, 3, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %11 = "tosa.const"() <{values = dense<[[[[-0.00144083926, -0.178530246], [0.10323862, -0.121154636], [-0.158395112, -0.0487216748]], [[-0.141631529, -0.075017035], [-0.0741229951, 0.166277036], [0.0516069084, -0.124742232]], [[-0.00381304836, -0.0885911062], [0.152591646, -0.134453416], [-1.707880e-02, -0.180241242]]], [[[0.0509247109, -0.112340905], [-0.0581609346, 0.165429726], [-0.0378290266, 0.0858747661]], [[-0.183856905, 0.0932752788], [-0.127456248, 0.0101212505], [-0.079332374, -0.0986659899]], [[0.00712903868, 0.0325596072], [7.608230e-02, -0.179689631], [0.11547444, -0.139057934]]], [[[-0.130469829, -0.0992137938], [-0.0838048607, 0.121424064], [0.0699011683, 0.112837575]], [[0.159808233, -0.0853506624], [-0.039606262, -0.00694405846], [0.14401266, 0.123083517]], [[-0.031019751, 0.191321015], [0.0203639325, 0.0763800144], [0.174258977, 0.0259986315]]]]> : tensor<3x3x3x2xf32>}> : () -> tensor<3x3x3x2xf32>
    %12 = "tosa.const"() <{values = dense<0.013333333333333334> : tensor<1x1x1x1xf64>}> : () -> tensor<1x1x1x1xf64>
    %13 = "tosa.const"() <{values = dense<0.0133333337> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %14 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %15 = "tosa.const"() <{values = dense_resource<torch_tensor_3_torch.float32_1> : tensor<1x1x3x1xf32>}> : () -> tensor<1x1x3x1xf32>
    %16 = "tosa.const"() <{values = dense_resource<torch_tensor_3_torch.float32_2> : tensor<1x1x3x1xf32>}> : () -> tensor<1x1x3x1xf32>
    %cst = arith.constant dense_resource<torch_tensor_1_3_torch.int64> : tensor<1x3xi64>
    %cst_0 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_1> : tensor<1x3xi64>
    %cst_1 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_2> : tensor<1x3xi64>
    %cst_2 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_3> : tensor<1x3xi64>
    %17 = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %18 = "tosa.const"() <{values = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %19 = "tosa.const"() <{values = dense<3> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %cst_3 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_4> : tensor<1x3xi64>
    %cst_4 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_5> : tensor<1x3xi64>
    %cst_5 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_6> : tensor<1x3xi64>
    %cst_6 = arith.constant dense_resource<torch_tensor_1_3_torch.int64_7> : tensor<1x3xi64>
    %20 = tosa.transpose %arg0 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x2x3x3xf32>) -> tensor<1x3x3x2xf32>
    %21 = tosa.transpose_conv2d %20, %11, %1, %2, %2 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x7x3xf32>
    %22 = tosa.slice %21, %4, %3 : (tensor<1x7x7x3xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<1x5x5x3xf32>
    %23 = tosa.transpose %22 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x5x5x3xf32>) -> tensor<1x3x5x5xf32>
    %24 = tosa.reshape %23, %5 : (tensor<1x3x5x5xf32>, !tosa.shape<4>) -> tensor<1x1x3x25xf32>
    %25 = tosa.cast %24 : (tensor<1x1x3x25xf32>) -> tensor<1x1x3x25xf64>
    %26 = tosa.reduce_sum %25 {axis = 2 : i32} : (tensor<1x1x3x25xf64>) -> tensor<1x1x1x25xf64>
    %27 = tosa.reduce_sum %26 {axis = 3 : i32} : (tensor<1x1x1x25xf64>) -> tensor<1x1x1x1xf64>
    %28 = tosa.mul %27, %12, %6 : (tensor<1x1x1x1xf64>, tensor<1x1x1x1xf64>, tensor<1xi8>) -> tensor<1x1x1x1xf64>
    %29 = tosa.sub %25, %28 : (tensor<1x1x3x25xf64>, tensor<1x1x1x1xf64>) -> tensor<1x1x3x25xf64>
    %30 = tosa.mul %29, %29, %6 : (tensor<1x1x3x25xf64>, tensor<1x1x3x25xf64>, tensor<1xi8>) -> tensor<1x1x3x25xf64>
    %31 = tosa.reduce_sum %30 {axis = 2 : i32} : (tensor<1x1x3x25xf64>) -> tensor<1x1x1x25xf64>
    %32 = tosa.reduce_sum %31 {axis = 3 : i32} : (tensor<1x1x1x25xf64>) -> tensor<1x1x1x1xf64>
    %33 = tosa.mul %32, %12, %6 : (tensor<1x1x1x1xf64>, tensor<1x1x1x1xf64>, tensor<1xi8>) -> tensor<1x1x1x1xf64>
    %34 = tosa.cast %33 : (tensor<1x1x1x1xf64>) -> tensor<1x1x1x1xf32>
    %35 = tosa.reduce_sum %24 {axis = 2 : i32} : (tensor<1x1x3x25xf32>) -> tensor<1x1x1x25xf32>
    %36 = tosa.reduce_sum %35 {axis = 3 : i32} : (tensor<1x1x1x25xf32>) -> tensor<1x1x1x1xf32>
    %37 = tosa.mul %36, %13, %6 : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x1x1xf32>
    %38 = tosa.add %34, %14 : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %39 = tosa.rsqrt %38 : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %40 = tosa.mul %39, %15, %6 : (tensor<1x1x1x1xf32>, tensor<1x1x3x1xf32>, tensor<1xi8>) -> tensor<1x1x3x1xf32>
    %41 = tosa.negate %37, %2, %2 : (tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
    %42 = tosa.mul %41, %40, %6 : (tensor<1x1x1x1xf32>, tensor<1x1x3x1xf32>, tensor<1xi8>) -> tensor<1x1x3x1xf32>
    %43 = tosa.add %42, %16 : (tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>) -> tensor<1x1x3x1xf32>
    %44 = tosa.cast %cst : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %45 = tosa.add %44, %18 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %46 = tosa.greater %17, %44 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %47 = tosa.select %46, %45, %44 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %48 = tosa.reshape %47, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %49 = tosa.cast %cst_0 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %50 = tosa.add %49, %18 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %51 = tosa.greater %17, %49 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %52 = tosa.select %51, %50, %49 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %53 = tosa.reshape %52, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %54 = tosa.cast %cst_1 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %55 = tosa.add %54, %19 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %56 = tosa.greater %17, %54 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %57 = tosa.select %56, %55, %54 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %58 = tosa.reshape %57, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %59 = tosa.cast %cst_2 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %60 = tosa.add %59, %18 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %61 = tosa.greater %17, %59 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %62 = tosa.select %61, %60, %59 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %63 = tosa.reshape %62, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %64 = tosa.concat %48, %53, %58, %63 {axis = 2 : i32} : (tensor<1x3x1xi32>, tensor<1x3x1xi32>, tensor<1x3x1xi32>, tensor<1x3x1xi32>) -> tensor<1x3x4xi32>
    %65 = tosa.reshape %40, %7 : (tensor<1x1x3x1xf32>, !tosa.shape<3>) -> tensor<1x3x1xf32>
    %66 = tosa.reshape %64, %8 : (tensor<1x3x4xi32>, !tosa.shape<2>) -> tensor<3x4xi32>
    %67 = tosa.mul %66, %0, %6 : (tensor<3x4xi32>, tensor<1x4xi32>, tensor<1xi8>) -> tensor<3x4xi32>
    %68 = tosa.reduce_sum %67 {axis = 1 : i32} : (tensor<3x4xi32>) -> tensor<3x1xi32>
    %69 = tosa.reshape %68, %9 : (tensor<3x1xi32>, !tosa.shape<2>) -> tensor<1x3xi32>
    %70 = tosa.gather %65, %69 : (tensor<1x3x1xf32>, tensor<1x3xi32>) -> tensor<1x3x1xf32>
    %71 = tosa.cast %cst_3 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %72 = tosa.add %71, %18 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %73 = tosa.greater %17, %71 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %74 = tosa.select %73, %72, %71 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %75 = tosa.reshape %74, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %76 = tosa.cast %cst_4 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %77 = tosa.add %76, %18 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %78 = tosa.greater %17, %76 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %79 = tosa.select %78, %77, %76 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %80 = tosa.reshape %79, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %81 = tosa.cast %cst_5 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %82 = tosa.add %81, %19 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %83 = tosa.greater %17, %81 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %84 = tosa.select %83, %82, %81 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %85 = tosa.reshape %84, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %86 = tosa.cast %cst_6 : (tensor<1x3xi64>) -> tensor<1x3xi32>
    %87 = tosa.add %86, %18 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
    %88 = tosa.greater %17, %86 : (tensor<1x1xi32>, tensor<1x3xi32>) -> tensor<1x3xi1>
    %89 = tosa.select %88, %87, %86 : (tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
    %90 = tosa.reshape %89, %7 : (tensor<1x3xi32>, !tosa.shape<3>) -> tensor<1x3x1xi32>
    %91 = tosa.concat %75, %80, %85, %90 {axis = 2 : i32} : (tensor<1x3x1xi32>, tensor<1x3x1xi32>, tensor<1x3x1xi32>, tensor<1x3x1xi32>) -> tensor<1x3x4xi32>
    %92 = tosa.reshape %43, %7 : (tensor<1x1x3x1xf32>, !tosa.shape<3>) -> tensor<1x3x1xf32>
    %93 = tosa.reshape %91, %8 : (tensor<1x3x4xi32>, !tosa.shape<2>) -> tensor<3x4xi32>
    %94 = tosa.mul %93, %0, %6 : (tensor<3x4xi32>, tensor<1x4xi32>, tensor<1xi8>) -> tensor<3x4xi32>
    %95 = tosa.reduce_sum %94 {axis = 1 : i32} : (tensor<3x4xi32>) -> tensor<3x1xi32>
    %96 = tosa.reshape %95, %9 : (tensor<3x1xi32>, !tosa.shape<2>) -> tensor<1x3xi32>
    %97 = tosa.gather %92, %96 : (tensor<1x3x1xf32>, tensor<1x3xi32>) -> tensor<1x3x1xf32>
    %98 = tosa.reshape %70, %10 : (tensor<1x3x1xf32>, !tosa.shape<4>) -> tensor<1x3x1x1xf32>
    %99 = tosa.reshape %97, %10 : (tensor<1x3x1xf32>, !tosa.shape<4>) -> tensor<1x3x1x1xf32>
    %100 = tosa.mul %23, %98, %6 : (tensor<1x3x5x5xf32>, tensor<1x3x1x1xf32>, tensor<1xi8>) -> tensor<1x3x5x5xf32>
    %101 = tosa.add %100, %99 : (tensor<1x3x5x5xf32>, tensor<1x3x1x1xf32>) -> tensor<1x3x5x5xf32>
    %102 = tosa.sigmoid %101 : (tensor<1x3x5x5xf32>) -> tensor<1x3x5x5xf32>
    %103 = tosa.mul %101, %102, %6 : (tensor<1x3x5x5xf32>, tensor<1x3x5x5xf32>, tensor<1xi8>) -> tensor<1x3x5x5xf32>
    return %103 : tensor<1x3x5x5xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_3_torch.float32: "0x04000000CB21043EBA11E8BDF4E3123D",
      torch_tensor_3_torch.float32_1: "0x040000000000803F0000803F0000803F",
      torch_tensor_3_torch.float32_2: "0x04000000000000000000000000000000",
      torch_tensor_1_3_torch.int64: "0x08000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_3_torch.int64_1: "0x08000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_3_torch.int64_2: "0x08000000000000000000000001000000000000000200000000000000",
      torch_tensor_1_3_torch.int64_3: "0x08000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_3_torch.int64_4: "0x08000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_3_torch.int64_5: "0x08000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_3_torch.int64_6: "0x08000000000000000000000001000000000000000200000000000000",
      torch_tensor_1_3_torch.int64_7: "0x08000000000000000000000000000000000000000000000000000000"
    }
  }
#-}
