// Softmax in Triton IR. Each program takes one row, of up to 64 columns.
tt.func public @softmax(%scores: !tt.ptr<f32>, %weights: !tt.ptr<f32>, %width: i32) {
  %row = tt.get_program_id x : i32
  %columns = tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32>
  %widths = tt.splat %width : i32 -> tensor<64xi32>
  %inside = arith.cmpi slt, %columns, %widths : tensor<64xi32>
  %start = arith.muli %row, %width : i32
  %starts = tt.splat %start : i32 -> tensor<64xi32>
  %offsets = arith.addi %starts, %columns : tensor<64xi32>

  %from = tt.splat %scores : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
  %sources = tt.addptr %from, %offsets : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
  %minus_infinity = arith.constant dense<0xFF800000> : tensor<64xf32>
  %x = tt.load %sources, %inside, %minus_infinity : tensor<64x!tt.ptr<f32>>

  %peak = "tt.reduce"(%x) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %larger = arith.maxnumf %a, %b : f32
    tt.reduce.return %larger : f32
  }) : (tensor<64xf32>) -> f32
  %peaks = tt.splat %peak : f32 -> tensor<64xf32>
  %shifted = arith.subf %x, %peaks : tensor<64xf32>
  %powers = math.exp %shifted : tensor<64xf32>
  %total = "tt.reduce"(%powers) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tt.reduce.return %sum : f32
  }) : (tensor<64xf32>) -> f32
  %totals = tt.splat %total : f32 -> tensor<64xf32>
  %y = arith.divf %powers, %totals : tensor<64xf32>

  %to = tt.splat %weights : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
  %targets = tt.addptr %to, %offsets : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
  tt.store %targets, %y, %inside : tensor<64x!tt.ptr<f32>>
  tt.return
}
