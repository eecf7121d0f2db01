// Every rank sends before it receives, and channels do not keep order among themselves.
// RUN: tilecheck run %s --entry ring --ranks 3 --schedules 5 | FileCheck %s --check-prefix=RING
// RING: rank0/result0 = [0]
// RING: rank0/result1 = [2]
// RING: rank1/result0 = [7]
// RING: rank1/result1 = [0]
// RING: rank2/result0 = [0]
// RING: rank2/result1 = [1]
func.func @ring() -> (tensor<ui32>, tensor<ui32>) {
  %id = stablehlo.replica_id : tensor<ui32>
  %token = stablehlo.create_token : !stablehlo.token
  %seven = stablehlo.constant dense<7> : tensor<ui32>
  %first = "stablehlo.send"(%id, %token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (tensor<ui32>, !stablehlo.token) -> !stablehlo.token
  %second = "stablehlo.send"(%seven, %token) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<ui32>, !stablehlo.token) -> !stablehlo.token
  %late:2 = "stablehlo.recv"(%token) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (!stablehlo.token) -> (tensor<ui32>, !stablehlo.token)
  %early:2 = "stablehlo.recv"(%token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (!stablehlo.token) -> (tensor<ui32>, !stablehlo.token)
  return %late#0, %early#0 : tensor<ui32>, tensor<ui32>
}

// RUN: not tilecheck run %s --entry other_channel --ranks 3 2>&1 | FileCheck %s --check-prefix=CHANNEL
// CHANNEL: rank 0 waits for ever for channel 2 from rank 2
func.func @other_channel() {
  %id = stablehlo.replica_id : tensor<ui32>
  %token = stablehlo.create_token : !stablehlo.token
  %sent = "stablehlo.send"(%id, %token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (tensor<ui32>, !stablehlo.token) -> !stablehlo.token
  %got:2 = "stablehlo.recv"(%token) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (!stablehlo.token) -> (tensor<ui32>, !stablehlo.token)
  return
}

// RUN: not tilecheck run %s --entry other_type --ranks 3 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: expects tensor<4xf32>, but rank {{.}} sent tensor<ui32>
func.func @other_type() {
  %id = stablehlo.replica_id : tensor<ui32>
  %token = stablehlo.create_token : !stablehlo.token
  %sent = "stablehlo.send"(%id, %token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (tensor<ui32>, !stablehlo.token) -> !stablehlo.token
  %got:2 = "stablehlo.recv"(%token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = false, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  return
}
