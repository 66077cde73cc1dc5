// RUN: --verify-roundtrip
pdl.pattern @everything : benefit(3) attributes {note} {
  %type = type {note} : i32
  %open = type
  %types = types : [i1, f32]
  %value = operand : %type {note}
  %values = operands : %types
  %typed = attribute : %open attributes {note}
  %given = attribute = [1, "a"]
  %inner = operation (%value : !pdl.value) {"a" = %typed, "b" = %given} -> (%open : !pdl.type)
  %one = result 0 of %inner
  %group = results 1 of %inner -> !pdl.range<value>
  %single = results 0 of %inner -> !pdl.value
  %all = results of %inner
  %root = operation "toy.root"(%one, %group, %single, %all, %values : !pdl.value, !pdl.range<value>, !pdl.value, !pdl.range<value>, !pdl.range<value>)
  apply_native_constraint "holds"(%root : !pdl.operation) {isNegated = true}
  %made = apply_native_constraint "gives"(%typed, %open : !pdl.attribute, !pdl.type) : !pdl.attribute
  rewrite %root {
    %none = range : !pdl.range<type>
    %joined = range %value, %values : !pdl.value, !pdl.range<value>
    %0:2 = apply_native_rewrite "makes"(%made : !pdl.attribute) : !pdl.operation, !pdl.range<attribute>
    %1 = apply_native_rewrite "conjures" : !pdl.value
    replace %inner with (%joined, %1 : !pdl.range<value>, !pdl.value)
    replace %root with %0#0
    erase %0#0 {note}
  } attributes {note}
}
pdl.pattern : benefit(0) {
  %value = operand
  %root = operation "toy.root"(%value : !pdl.value)
  rewrite %root with "outside"(%value : !pdl.value)
}
pdl.pattern : benefit(32767) {
  %root = operation
  rewrite with "outside"(%root : !pdl.operation)
}
