// The specification does not give the matrices of these transforms, so they are read and not run.
// RUN: not tilecheck run %s 2>&1 | FileCheck %s
// CHECK: unchecked{{.*}}linalg.winograd_filter_transform is not supported

!filter = tensor<2x3x3x5xf32>
!filter_tiles = tensor<6x6x5x2xf32>
!input = tensor<2x6x6x5xf32>
!tiles = tensor<6x6x1x1x2x5xf32>
!output = tensor<2x4x4x5xf32>

func.func @main(%filter: !filter, %filter_tiles: !filter_tiles, %input: !input, %tiles: !tiles, %output: !output) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3)
      ins(%filter : !filter) outs(%filter_tiles : !filter_tiles) -> !filter_tiles
  %1 = linalg.winograd_input_transform m(4) r(3) ins(%input : !input) outs(%tiles : !tiles) -> !tiles
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%1 : !tiles) outs(%output : !output) -> !output
  return
}
