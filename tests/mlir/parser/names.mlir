// RUN: --allow-unregistered-dialect
"t.graph"() ({
  "t.use"(%later#1, %last) : (i8, f32) -> ()
  %later:2, %last = "t.define"() <{size = 3}> : () -> (i1, i8, f32)
}, {
  "t.jump"()[^forward] : () -> ()
^back(%later: i16):
  "t.stop"(%later) : (i16) -> ()
^forward:
  "t.jump"()[^back] : () -> ()
}) : () -> ()
