// RUN: --canonicalize
func.func @agree(%x: index) -> (index, index, i1, i1) {
  %a = index.constant 20
  %b = index.constant 6
  %0 = index.ceildivs %a, %b
  %sum = index.add %x, %a
  %1 = index.add %sum, %b
  %most = index.mins %x, %b
  %2 = index.cmp slt(%most, %a)
  %zero = index.constant 0
  %less = index.sub %x, %a
  %3 = index.cmp ne(%less, %zero)
  return %0, %1, %2, %3 : index, index, i1, i1
}

func.func @disagree() -> (index, i1, index) {
  %large = index.constant 4294967296
  %b = index.constant 6
  %places = index.constant 40
  %0 = index.divu %large, %b
  %1 = index.cmp ugt(%large, %b)
  %2 = index.shl %b, %places
  return %0, %1, %2 : index, i1, index
}
