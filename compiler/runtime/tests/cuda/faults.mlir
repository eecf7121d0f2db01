func.func @write(%x: !tt.ptr<i32>, %index: index) attributes {tile.threads = 1} {
  %one = arith.constant 1 : i32
  tile.store %one, %x[%index] : i32, !tt.ptr<i32>
  return
}

func.func @write_own(%index: index) {
  %own = memref.alloc() : memref<3xi32>
  %x = tile.pointer %own : memref<3xi32> -> !tt.ptr<i32>
  tile.launch @write_there grid [1, 1, 1] (%x, %index) : (!tt.ptr<i32>, index)
  memref.dealloc %own : memref<3xi32>
  return
}

func.func private @write_there(%x: !tt.ptr<i32>, %index: index) {
  %two = arith.constant 2 : i32
  tile.store %two, %x[%index] : i32, !tt.ptr<i32>
  return
}

func.func @check(%n: i64) attributes {tile.threads = 1} {
  %zero = arith.constant 0 : i64
  %half = arith.constant 0.5 : f64
  %is_positive = arith.cmpi sgt, %n, %zero : i64
  cf.assert %is_positive, "must be positive"
  %real = arith.sitofp %n : i64 to f64
  %halved = arith.mulf %real, %half : f64
  tile.print "%d is %3d and %g halved\0A" : %n, %n, %halved : i64, i64, f64
  return
}

func.func @spin(%flag: !tt.ptr<i32>) attributes {tile.threads = 1} {
  %zero = arith.constant 0 : i32
  scf.while : () -> () {
    %seen = tile.load %flag volatile : !tt.ptr<i32> -> i32
    %is_clear = arith.cmpi eq, %seen, %zero : i32
    scf.condition(%is_clear)
  } do {
    scf.yield
  }
  return
}

// x[0] counts, and each thread stores the number that it drew.
func.func @tickets(%x: !tt.ptr<i32>) attributes {tile.threads = 2} {
  %one = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %t = gpu.thread_id x
  %place = arith.addi %t, %c1 : index
  %ticket = tile.atomic addi %x, %one : !tt.ptr<i32>
  tile.store %ticket, %x[%place] : i32, !tt.ptr<i32>
  return
}

// Its name is no name in PTX, and its argument cannot be launched.
func.func @"odd name\0A"(%lanes: vector<3xi1>) -> vector<3xi1> {
  return %lanes : vector<3xi1>
}
