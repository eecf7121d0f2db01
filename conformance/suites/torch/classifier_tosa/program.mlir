module {
  func.func @main(%arg0: tensor<1x2x8x8xf32>) -> tensor<1x3xf32> {
    %0 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32_5> : tensor<4xf32>}> : () -> tensor<4xf32>
    %1 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32_2> : tensor<4xf32>}> : () -> tensor<4xf32>
    %2 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>}> : () -> tensor<4xf32>
    %3 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %5 = tosa.const_shape  {values = dense<[1, 4, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %6 = tosa.const_shape  {values = dense<[1, 1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %7 = tosa.const_shape  {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %8 = "tosa.const"() <{values = dense<[[[[-0.00176466047, 0.0623697788], [0.126440972, -0.071232304], [-0.193993598, -0.0463309065]], [[-0.173462495, -0.225177795], [-0.0907817557, -0.156101391], [0.0632052943, -0.0971619188]], [[-0.00467001135, 0.00873125345], [0.186885849, 9.318140e-02], [-0.0209171716, 0.141426727]]], [[[-0.159792244, -2.186540e-01], [-0.102639571, -0.148383513], [0.0856110975, -0.0596716218]], [[0.195724323, -0.0918767303], [-0.0485075675, 0.203646943], [0.176378772, -0.152777404]], [[-0.0379912816, -0.108501501], [0.024940623, -0.164671138], [0.21342279, -0.220749542]]], [[[-0.137588948, -0.121511586], [0.202609196, 0.148713499], [0.105174676, 0.138197243]], [[0.114238419, -0.104532786], [0.01239595, -0.00850469991], [-0.120840661, 0.150745898]], [[0.0398772135, 0.234319419], [-0.220073953, 0.0935460254], [-0.170310497, 0.0318416916]]], [[[0.158035144, 0.0712073222], [-0.138782039, 0.12939395], [0.0439217091, -0.0297497176]], [[-0.182741255, 0.0089994762], [-0.163361967, 0.0546133257], [-0.121759914, 0.146224171]], [[0.106648922, 0.226319924], [0.094790116, -0.181637719], [-0.139618829, -0.0863777473]]]]> : tensor<4x3x3x2xf32>}> : () -> tensor<4x3x3x2xf32>
    %9 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1xf32>}> : () -> tensor<1xf32>
    %10 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32_1> : tensor<1x4x1x1xf32>}> : () -> tensor<1x4x1x1xf32>
    %11 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32_3> : tensor<1x4x1x1xf32>}> : () -> tensor<1x4x1x1xf32>
    %12 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32_4> : tensor<1x4x1x1xf32>}> : () -> tensor<1x4x1x1xf32>
    %13 = "tosa.const"() <{values = dense<[[[[0.0995072722], [-0.465977073], [0.0935860276], [0.192278087]], [[-0.434791327], [0.444246233], [-0.0842300057], [-0.296151757]]], [[[0.0459962487], [0.380179882], [-0.0822805762], [0.183295667]], [[-0.312802672], [-0.498763978], [-0.228878438], [0.252854049]]]]> : tensor<2x2x4x1xf32>}> : () -> tensor<2x2x4x1xf32>
    %14 = "tosa.const"() <{values = dense<0.111111112> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %15 = "tosa.const"() <{values = dense<[[[0.249657512, 0.470374644, -0.476299047], [0.104650676, 0.336908937, -0.00898706912], [-3.900420e-01, -0.218012571, -0.376529455], [-0.287909746, -0.125842392, -0.385678351]]]> : tensor<1x4x3xf32>}> : () -> tensor<1x4x3xf32>
    %16 = "tosa.const"() <{values = dense_resource<torch_tensor_3_torch.float32> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
    %17 = tosa.transpose %arg0 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x2x8x8xf32>) -> tensor<1x8x8x2xf32>
    %18 = tosa.conv2d %17, %8, %2, %3, %3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
    %19 = tosa.transpose %18 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x8x8x4xf32>) -> tensor<1x4x8x8xf32>
    %20 = tosa.add %9, %1 : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
    %21 = tosa.rsqrt %20 : (tensor<4xf32>) -> tensor<4xf32>
    %22 = tosa.sub %19, %10 : (tensor<1x4x8x8xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x8x8xf32>
    %23 = tosa.reshape %21, %5 : (tensor<4xf32>, !tosa.shape<4>) -> tensor<1x4x1x1xf32>
    %24 = tosa.mul %22, %23, %4 : (tensor<1x4x8x8xf32>, tensor<1x4x1x1xf32>, tensor<1xi8>) -> tensor<1x4x8x8xf32>
    %25 = tosa.mul %24, %11, %4 : (tensor<1x4x8x8xf32>, tensor<1x4x1x1xf32>, tensor<1xi8>) -> tensor<1x4x8x8xf32>
    %26 = tosa.add %25, %12 : (tensor<1x4x8x8xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x8x8xf32>
    %27 = tosa.clamp %26 {max_val = 3.40282347E+38 : f32, min_val = 0.000000e+00 : f32} : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    %28 = tosa.transpose %27 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x4x8x8xf32>) -> tensor<1x8x8x4xf32>
    %29 = tosa.max_pool2d %28 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x8x8x4xf32>) -> tensor<1x4x4x4xf32>
    %30 = tosa.depthwise_conv2d %29, %13, %0, %3, %3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x4xf32>, tensor<2x2x4x1xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x4xf32>
    %31 = tosa.transpose %30 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x3x3x4xf32>) -> tensor<1x4x3x3xf32>
    %32 = tosa.reduce_sum %31 {axis = 3 : i32} : (tensor<1x4x3x3xf32>) -> tensor<1x4x3x1xf32>
    %33 = tosa.reduce_sum %32 {axis = 2 : i32} : (tensor<1x4x3x1xf32>) -> tensor<1x4x1x1xf32>
    %34 = tosa.mul %33, %14, %4 : (tensor<1x4x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x1x1xf32>
    %35 = tosa.reshape %34, %6 : (tensor<1x4x1x1xf32>, !tosa.shape<3>) -> tensor<1x1x4xf32>
    %36 = tosa.matmul %35, %15, %3, %3 : (tensor<1x1x4xf32>, tensor<1x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3xf32>
    %37 = tosa.reshape %36, %7 : (tensor<1x1x3xf32>, !tosa.shape<2>) -> tensor<1x3xf32>
    %38 = tosa.add %37, %16 : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
    return %38 : tensor<1x3xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_4_torch.float32_5: "0x040000005C43B73E48713F3E4A5FFDBE0011A6BE",
      torch_tensor_4_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F",
      torch_tensor_4_torch.float32: "0x040000008AB6BD3D5BFA473E5008523E00F7543E",
      torch_tensor_4_torch.float32_1: "0x0400000000000000000000000000000000000000",
      torch_tensor_4_torch.float32_3: "0x040000000000803F0000803F0000803F0000803F",
      torch_tensor_4_torch.float32_4: "0x0400000000000000000000000000000000000000",
      torch_tensor_3_torch.float32: "0x0400000020B0E1BCA0BF993DF4AD51BE"
    }
  }
#-}
