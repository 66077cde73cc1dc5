// RUN: --convert-cf-to-llvm --reconcile-unrealized-casts
func.func @count(%start: index, %again: i1, %which: i32) -> index {
  cf.assert %again, "must start"
  cf.br ^loop(%start : index)
^loop(%i: index):
  cf.cond_br %again, ^loop(%i : index), ^pick
^pick:
  cf.switch %which : i32, [default: ^done(%i : index), 7: ^done(%start : index)]
^done(%result: index):
  return %result : index
}
