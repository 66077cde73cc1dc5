// The text is what mlir-opt takes as --irdl-file.
passlab.registerIrdl(`
irdl.dialect @units {
  irdl.type @quantity {
    %unit = irdl.base "#builtin.string"
    irdl.parameters(unit: %unit)
  }

  // One constraint stands for one type, so
  // all three must have the same unit.
  irdl.operation @add {
    %q = irdl.base @units::@quantity
    irdl.operands(lhs: %q, rhs: %q)
    irdl.results(sum: %q)
  }
}`);
