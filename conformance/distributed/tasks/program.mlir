// The even ranks sum among themselves, and so do the odd ones. Then all take a maximum, in a task.
func.func private @largest(%data: !dist.tensor<3x7xf32>) {
  dist.allreduce maximumf %data : !dist.tensor<3x7xf32>
  return
}

func.func private @group(%data: !dist.tensor<3x7xf32>) attributes {dist.kind = "group"} {
  func.call @largest(%data) : (!dist.tensor<3x7xf32>) -> ()
  return
}

func.func private @orchestrate(%data: !dist.tensor<3x7xf32>) attributes {dist.kind = "orchestration"} {
  dist.submit @group(%data) ["inout"] : (!dist.tensor<3x7xf32>) -> ()
  return
}

func.func @tasks(%sums: !dist.tensor<5x3xf32>, %data: !dist.tensor<3x7xf32>) attributes {dist.kind = "host"} {
  %two = arith.constant 2 : index
  %rank = dist.rank
  %size = dist.size
  %parity = arith.remui %rank, %two : index
  %rest = arith.subi %size, %parity : index
  %count = arith.ceildivui %rest, %two : index
  %alike = dist.domain first %parity step %two count %count
  dist.allreduce addf %sums in %alike : !dist.tensor<5x3xf32>
  func.call @orchestrate(%data) : (!dist.tensor<3x7xf32>) -> ()
  return
}
