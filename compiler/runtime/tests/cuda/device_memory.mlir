// A kernel allocates from the device's heap.
func.func @on_heap(%value: i32) -> memref<300xi32> attributes {tile.threads = 1} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 300 : index
  %buffer = memref.alloc() : memref<300xi32>
  scf.for %i = %c0 to %count step %c1 {
    %position = arith.index_cast %i : index to i32
    %sum = arith.addi %value, %position : i32
    memref.store %sum, %buffer[%i] : memref<300xi32>
  }
  return %buffer : memref<300xi32>
}

// Fills a stack buffer with 0, 1, 2 ..., and gives one element.
func.func @on_stack(%count: index, %chosen: index) -> index attributes {tile.threads = 1} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloca(%count) : memref<?xindex>
  scf.for %i = %c0 to %count step %c1 {
    memref.store %i, %buffer[%i] : memref<?xindex>
  }
  %element = memref.load %buffer[%chosen] : memref<?xindex>
  return %element : index
}
