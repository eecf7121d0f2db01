#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<2x2x3x1xi8>) -> tensor<2x3x11x1xi32> {
    %0 = tosa.const_shape  {values = dense<[2, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = tosa.const_shape  {values = dense<[0, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %3 = tensor.empty() : tensor<2x3x11x1xi32>
    %4 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%3 : tensor<2x3x11x1xi32>) {
    ^bb0(%out: i32):
      %5 = linalg.index 0 : index
      %6 = linalg.index 1 : index
      %7 = linalg.index 2 : index
      %8 = linalg.index 3 : index
      %c0_i32 = arith.constant 0 : i32
      %c0_i32_0 = arith.constant 0 : i32
      %c1_i32 = arith.constant 1 : i32
      %c2_i32 = arith.constant 2 : i32
      %9 = arith.index_cast %6 : index to i32
      %10 = arith.index_cast %7 : index to i32
      %c2_i32_1 = arith.constant 2 : i32
      %c1_i32_2 = arith.constant 1 : i32
      %c4_i32 = arith.constant 4 : i32
      %c1_i32_3 = arith.constant 1 : i32
      %c0_i32_4 = arith.constant 0 : i32
      %c-2_i32 = arith.constant -2 : i32
      %c0_i32_5 = arith.constant 0 : i32
      %c0_i32_6 = arith.constant 0 : i32
      %11 = arith.muli %9, %c1_i32_2 : i32
      %12 = arith.addi %11, %c0_i32_4 : i32
      %13 = arith.divsi %12, %c2_i32_1 : i32
      %14 = arith.muli %13, %c2_i32_1 : i32
      %15 = arith.subi %12, %14 : i32
      %16 = arith.muli %10, %c1_i32_3 : i32
      %17 = arith.addi %16, %c-2_i32 : i32
      %18 = arith.divsi %17, %c4_i32 : i32
      %19 = arith.muli %18, %c4_i32 : i32
      %20 = arith.subi %17, %19 : i32
      %c1_i32_7 = arith.constant 1 : i32
      %21 = arith.addi %13, %c1_i32_7 : i32
      %22 = arith.maxsi %c0_i32, %13 : i32
      %23 = arith.minsi %c1_i32, %22 : i32
      %24 = arith.maxsi %c0_i32, %21 : i32
      %25 = arith.minsi %c1_i32, %24 : i32
      %26 = arith.index_cast %23 : i32 to index
      %27 = arith.index_cast %25 : i32 to index
      %28 = arith.addi %18, %c1_i32_7 : i32
      %29 = arith.maxsi %c0_i32, %18 : i32
      %30 = arith.minsi %c2_i32, %29 : i32
      %31 = arith.maxsi %c0_i32, %28 : i32
      %32 = arith.minsi %c2_i32, %31 : i32
      %33 = arith.index_cast %30 : i32 to index
      %34 = arith.index_cast %32 : i32 to index
      %extracted = tensor.extract %arg0[%5, %26, %33, %8] : tensor<2x2x3x1xi8>
      %extracted_8 = tensor.extract %arg0[%5, %26, %34, %8] : tensor<2x2x3x1xi8>
      %extracted_9 = tensor.extract %arg0[%5, %27, %33, %8] : tensor<2x2x3x1xi8>
      %extracted_10 = tensor.extract %arg0[%5, %27, %34, %8] : tensor<2x2x3x1xi8>
      %35 = arith.extsi %extracted : i8 to i32
      %36 = arith.extsi %extracted_8 : i8 to i32
      %37 = arith.extsi %extracted_9 : i8 to i32
      %38 = arith.extsi %extracted_10 : i8 to i32
      %39 = arith.subi %c4_i32, %20 : i32
      %40 = arith.muli %35, %39 : i32
      %41 = arith.muli %36, %20 : i32
      %42 = arith.addi %40, %41 : i32
      %43 = arith.subi %c4_i32, %20 : i32
      %44 = arith.muli %37, %43 : i32
      %45 = arith.muli %38, %20 : i32
      %46 = arith.addi %44, %45 : i32
      %47 = arith.subi %c2_i32_1, %15 : i32
      %48 = arith.muli %42, %47 : i32
      %49 = arith.muli %46, %15 : i32
      %50 = arith.addi %48, %49 : i32
      linalg.yield %50 : i32
    } -> tensor<2x3x11x1xi32>
    return %4 : tensor<2x3x11x1xi32>
  }
}

