// RUN: --canonicalize=region-simplify=aggressive

func.func private @use(i32)

// Merging ^first and ^second gives the branches of ^left and ^right an operand ahead of the one in which they differ.
func.func @layers(%c: i1, %d: i1, %p: i32, %q: i32) -> i32 {
  cf.cond_br %d, ^left, ^right
^first:
  func.call @use(%p) : (i32) -> ()
  return %p : i32
^second:
  func.call @use(%q) : (i32) -> ()
  return %p : i32
^left:
  cf.cond_br %c, ^first, ^test(%p : i32)
^right:
  cf.cond_br %c, ^first, ^test(%q : i32)
^test(%v: i32):
  %same = arith.cmpi eq, %v, %p : i32
  cf.cond_br %same, ^second, ^end
^end:
  return %v : i32
}
