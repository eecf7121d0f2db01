// Each round adds `position + round` to every element, into a fresh buffer. The round reaches the kernel on the stack.
// Gives every other element from the last, and the last.
func.func @sums(%n: index, %rounds: index) -> (memref<?xindex, strided<[?], offset: ?>>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %back = arith.constant -2 : index
  %zeros = memref.alloc(%n) : memref<?xindex>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %c0, %zeros[%i] : memref<?xindex>
  }
  %sums = scf.for %round = %c0 to %rounds step %c1 iter_args(%old = %zeros) -> memref<?xindex> {
    %new = func.call @next(%old, %round) : (memref<?xindex>, index) -> memref<?xindex>
    memref.dealloc %old : memref<?xindex>
    scf.yield %new : memref<?xindex>
  }
  %end = arith.subi %n, %c1 : index
  %count = arith.ceildivui %n, %c2 : index
  %last = memref.load %sums[%end] : memref<?xindex>
  %view = memref.reinterpret_cast %sums to offset: [%end], sizes: [%count], strides: [%back]
      : memref<?xindex> to memref<?xindex, strided<[?], offset: ?>>
  return %view, %last : memref<?xindex, strided<[?], offset: ?>>, index
}

func.func private @next(%old: memref<?xindex>, %round: index) -> memref<?xindex> attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %old, %c0 : memref<?xindex>
  %new = memref.alloc(%n) : memref<?xindex>
  memref.copy %old, %new : memref<?xindex> to memref<?xindex>
  %cell = memref.alloca() : memref<index>
  memref.store %round, %cell[] : memref<index>
  tile.launch @add grid [%n, 1, 1] (%new, %cell) : (memref<?xindex>, memref<index>)
  return %new : memref<?xindex>
}

func.func private @add(%sums: memref<?xindex>, %cell: memref<index>) attributes {tile.threads = 1} {
  %block = tile.program_id 0
  %i = arith.index_cast %block : i32 to index
  %round = memref.load %cell[] : memref<index>
  %old = memref.load %sums[%i] : memref<?xindex>
  %step = arith.addi %i, %round : index
  %new = arith.addi %old, %step : index
  memref.store %new, %sums[%i] : memref<?xindex>
  return
}

func.func @fibonacci(%n: i32) -> i32 {
  %box = func.call @boxed(%n) : (i32) -> memref<i32>
  %value = memref.load %box[] : memref<i32>
  memref.dealloc %box : memref<i32>
  return %value : i32
}

func.func private @boxed(%n: i32) -> memref<i32> {
  %one = arith.constant 1 : i32
  %is_first = arith.cmpi sle, %n, %one : i32
  %value = scf.if %is_first -> i32 {
    scf.yield %n : i32
  } else {
    %previous = arith.subi %n, %one : i32
    %before = arith.subi %previous, %one : i32
    %a = func.call @fibonacci(%previous) : (i32) -> i32
    %b = func.call @fibonacci(%before) : (i32) -> i32
    %sum = arith.addi %a, %b : i32
    scf.yield %sum : i32
  }
  %box = memref.alloc() : memref<i32>
  memref.store %value, %box[] : memref<i32>
  return %box : memref<i32>
}
