func.func @main(%a: memref<128x128xf32>, %b: memref<128x128xf32>, %c: memref<128x128xf32>, %rows: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %size = arith.constant 128 : index
  scf.for %i = %zero to %rows step %one {
    scf.for %j = %zero to %size step %one {
      scf.for %k = %zero to %size step %one {
        %left = memref.load %a[%i, %k] : memref<128x128xf32>
        %right = memref.load %b[%k, %j] : memref<128x128xf32>
        %so_far = memref.load %c[%i, %j] : memref<128x128xf32>
        %product = arith.mulf %left, %right : f32
        %sum = arith.addf %so_far, %product : f32
        memref.store %sum, %c[%i, %j] : memref<128x128xf32>
      }
    }
  }
  func.return
}
