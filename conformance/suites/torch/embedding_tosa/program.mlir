module {
  func.func @main(%arg0: tensor<2x3xi64>) -> tensor<2x3x8xf32> {
    %0 = tosa.const_shape  {values = dense<[1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3, 8]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %3 = "tosa.const"() <{values = dense_resource<torch_tensor_9_8_torch.float32> : tensor<1x9x8xf32>}> : () -> tensor<1x9x8xf32>
    %4 = "tosa.const"() <{values = dense<1.250000e-01> : tensor<1x1x1xf64>}> : () -> tensor<1x1x1xf64>
    %5 = "tosa.const"() <{values = dense<1.250000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %6 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %7 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32> : tensor<1x1x8xf32>}> : () -> tensor<1x1x8xf32>
    %8 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32_1> : tensor<1x1x8xf32>}> : () -> tensor<1x1x8xf32>
    %9 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %10 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %11 = "tosa.const"() <{values = dense<0.707106769> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %12 = tosa.reshape %arg0, %0 : (tensor<2x3xi64>, !tosa.shape<2>) -> tensor<1x6xi64>
    %13 = tosa.cast %12 : (tensor<1x6xi64>) -> tensor<1x6xi32>
    %14 = tosa.gather %3, %13 : (tensor<1x9x8xf32>, tensor<1x6xi32>) -> tensor<1x6x8xf32>
    %15 = tosa.reshape %14, %1 : (tensor<1x6x8xf32>, !tosa.shape<3>) -> tensor<2x3x8xf32>
    %16 = tosa.cast %15 : (tensor<2x3x8xf32>) -> tensor<2x3x8xf64>
    %17 = tosa.reduce_sum %16 {axis = 2 : i32} : (tensor<2x3x8xf64>) -> tensor<2x3x1xf64>
    %18 = tosa.mul %17, %4, %2 : (tensor<2x3x1xf64>, tensor<1x1x1xf64>, tensor<1xi8>) -> tensor<2x3x1xf64>
    %19 = tosa.sub %16, %18 : (tensor<2x3x8xf64>, tensor<2x3x1xf64>) -> tensor<2x3x8xf64>
    %20 = tosa.mul %19, %19, %2 : (tensor<2x3x8xf64>, tensor<2x3x8xf64>, tensor<1xi8>) -> tensor<2x3x8xf64>
    %21 = tosa.reduce_sum %20 {axis = 2 : i32} : (tensor<2x3x8xf64>) -> tensor<2x3x1xf64>
    %22 = tosa.mul %21, %4, %2 : (tensor<2x3x1xf64>, tensor<1x1x1xf64>, tensor<1xi8>) -> tensor<2x3x1xf64>
    %23 = tosa.cast %22 : (tensor<2x3x1xf64>) -> tensor<2x3x1xf32>
    %24 = tosa.reduce_sum %15 {axis = 2 : i32} : (tensor<2x3x8xf32>) -> tensor<2x3x1xf32>
    %25 = tosa.mul %24, %5, %2 : (tensor<2x3x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x3x1xf32>
    %26 = tosa.add %23, %6 : (tensor<2x3x1xf32>, tensor<1x1x1xf32>) -> tensor<2x3x1xf32>
    %27 = tosa.rsqrt %26 : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %28 = tosa.sub %15, %25 : (tensor<2x3x8xf32>, tensor<2x3x1xf32>) -> tensor<2x3x8xf32>
    %29 = tosa.mul %28, %27, %2 : (tensor<2x3x8xf32>, tensor<2x3x1xf32>, tensor<1xi8>) -> tensor<2x3x8xf32>
    %30 = tosa.mul %29, %7, %2 : (tensor<2x3x8xf32>, tensor<1x1x8xf32>, tensor<1xi8>) -> tensor<2x3x8xf32>
    %31 = tosa.add %30, %8 : (tensor<2x3x8xf32>, tensor<1x1x8xf32>) -> tensor<2x3x8xf32>
    %32 = tosa.mul %31, %11, %2 : (tensor<2x3x8xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x3x8xf32>
    %33 = tosa.erf %32 : (tensor<2x3x8xf32>) -> tensor<2x3x8xf32>
    %34 = tosa.add %33, %9 : (tensor<2x3x8xf32>, tensor<1x1x1xf32>) -> tensor<2x3x8xf32>
    %35 = tosa.mul %10, %34, %2 : (tensor<1x1x1xf32>, tensor<2x3x8xf32>, tensor<1xi8>) -> tensor<2x3x8xf32>
    %36 = tosa.mul %31, %35, %2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<1xi8>) -> tensor<2x3x8xf32>
    %37 = tosa.reduce_max %36 {axis = 2 : i32} : (tensor<2x3x8xf32>) -> tensor<2x3x1xf32>
    %38 = tosa.sub %36, %37 : (tensor<2x3x8xf32>, tensor<2x3x1xf32>) -> tensor<2x3x8xf32>
    %39 = tosa.exp %38 : (tensor<2x3x8xf32>) -> tensor<2x3x8xf32>
    %40 = tosa.reduce_sum %39 {axis = 2 : i32} : (tensor<2x3x8xf32>) -> tensor<2x3x1xf32>
    %41 = tosa.log %40 : (tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
    %42 = tosa.sub %38, %41 : (tensor<2x3x8xf32>, tensor<2x3x1xf32>) -> tensor<2x3x8xf32>
    return %42 : tensor<2x3x8xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_9_8_torch.float32: "0x04000000851B90BF8A8093BFD64B80BE5D25DEBE1545593F8327313F6DCCA1BEC15F07C03801A53EF4B4A1BFFF30B33EBBC39D3E776FF53D936B9E3F8EF28E3F7C367DBEC223ADBF4614D9BF0410113F5D234B3F8B4D193F5B0DC7BFCAC6AEBE4E2FED3F6B0C403F2BE315BFEB8E31BEA4E13B3EC0D6B13F000DCB3F9C40723F33FB57BFC8131DBF6467013D2840FCBE70607E3ED01FE13ED637E63DF80A243F3CDFE13EB987D1BD9CDD4A3F534F94BE1712573D2FDA053F55571340B704BCBF9E18CBBF9F4F2CBFDE715F3FF415873FAA1C363E10DD6BBE0894C8BE5D150B3F1752CABEE82AC13FC23E05408775DA3FF1571840B71390BF934DA2BE00D68BBF597AAEBD10BDA73EB5BD42BFB8AECCBF5A71973CF91B40BF97DB3D3EEC021F3FDE5F233F",
      torch_tensor_8_torch.float32: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_1: "0x040000000000000000000000000000000000000000000000000000000000000000000000"
    }
  }
#-}
