// RUN: --allow-unregistered-dialect
// The generic form numbers a region's aliases before those of the op's own attributes.
"demo.outer"() ({
  "demo.inner"() {map = affine_map<(i) -> (i + 1)>, set = affine_set<(i) : (i >= 0)>} : () -> ()
}) {map = affine_map<(i) -> (i + 2)>, id = distinct[7]<affine_map<(i) -> (i + 1)>>, bare = distinct[3]<>} : () -> ()

// An argument's attributes use an alias, but never ask for one.
func.func @f(%x: i8 {demo.known = affine_map<(i) -> (i + 2)>, demo.alone = affine_map<(i) -> (i + 3)>}) {
  return
}
