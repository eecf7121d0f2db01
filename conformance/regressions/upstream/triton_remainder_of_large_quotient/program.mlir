tt.func public @main(%out: !tt.ptr<f32>, %x: f32, %y: f32) {
  %remainder = arith.remf %x, %y : f32
  tt.store %out, %remainder : !tt.ptr<f32>
  tt.return
}
