// RUN: --verify-roundtrip
irdl.dialect @empty
irdl.dialect @marked attributes {note = 1} {
  irdl.type @token
  irdl.attribute @tag attributes {note} {
    %0 = irdl.any {note}
    irdl.parameters(payload: %0)
  }
  irdl.type @pair {
    %0 = irdl.is i8 {note}
    %1 = irdl.is 3 : i16
    %2 = irdl.any_of(%0, %1) {note}
    %3 = irdl.all_of(%2)
    %4 = irdl.c_pred "isGood($_self)"
    irdl.parameters(first: %2, second_2: %3) {note}
  }
  irdl.operation @nothing
  irdl.operation @empty_lists {
    irdl.operands()
    irdl.results()
    irdl.attributes
    irdl.regions()
  }
  irdl.operation @everything {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.base @marked::@token
    %2 = irdl.parametric @marked::@pair<%0, %1>
    %3 = irdl.parametric @marked::@token<>
    %r0 = irdl.region
    %r1 = irdl.region()
    %r2 = irdl.region(%0, %1) with size 2
    %r3 = irdl.region with size 1 {note}
    irdl.operands(a: %0, b: single %1, c: optional %2, d: variadic %3)
    irdl.results(e: variadic %0) {note}
    irdl.attributes {"x" = %0, "y z" = %1}
    irdl.regions(p: %r0, q: %r1, r: %r2, s: %r3)
  }
}
