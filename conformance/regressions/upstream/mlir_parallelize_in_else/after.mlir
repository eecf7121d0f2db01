#set = affine_set<()[s0, s1] : (s1 * 12 - 67 == 0)>
module {
  func.func @main(%arg0: index, %arg1: memref<?xi16>, %arg2: memref<?x1xi16>) {
    %c-2 = arith.constant -2 : index
    affine.if #set()[%c-2, %arg0] {
    } else {
      affine.parallel (%arg3) = (0) to (2) {
        %0 = affine.load %arg1[%arg3] : memref<?xi16>
        affine.store %0, %arg2[0, 0] : memref<?x1xi16>
      }
    }
    return
  }
}

