// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// expected-error@+1 {{invalid dialect name}}
irdl.dialect @"a b"

// -----

// expected-error@+1 {{name of dialect should not contain uppercase letters}}
irdl.dialect @Loud

// -----

irdl.dialect @d {
  // expected-error@+1 {{name of type is empty}}
  irdl.type @"!"
}

// -----

irdl.dialect @d {
  // expected-error@+1 {{name of attribute should not contain leading or double underscores}}
  irdl.attribute @a__b
}

// -----

irdl.dialect @d {
  // expected-error@+1 {{name of operation must contain only lowercase letters, digits and underscores}}
  irdl.operation @a.b
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{name of operand #1 is a duplicate of the name of operand #0}}
    irdl.operands(a: %0, a: %0)
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{name of result #0 should not contain uppercase letters}}
    irdl.results(A: %0)
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{expected valid keyword}}
    irdl.operands(%0)
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  // expected-error@+1 {{contains a value named 'a' for both its operands and results}}
  irdl.operation @o {
    %0 = irdl.any
    irdl.operands(a: %0)
    irdl.results(a: %0)
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  // expected-error@+1 {{at least two operations of type irdl.operands}}
  irdl.operation @o {
    %0 = irdl.any
    irdl.operands(a: %0)
    irdl.operands(b: %0)
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{should be specified by either a name or a reference}}
    %1 = irdl.base
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{should start with '!' or '#'}}
    %1 = irdl.base "x"
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{symbol '@t' not found}}
    %1 = irdl.base @t
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{does not refer to a type or attribute definition (refers to 'irdl.operation')}}
    %1 = irdl.parametric @d::@o<>
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{the number of blocks is expected to be >= 1 but got 0}}
    %1 = irdl.region with size 0
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{expected 1 or more operands, but found 0}}
    %1 = irdl.all_of()
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{the number of operands and their variadicities must be the same, but got 1 and 0 respectively}}
    "irdl.operands"(%0) <{names = ["a"], variadicity = #irdl<variadicity_array[]>}> : (!irdl.attribute) -> ()
  }
}

// -----

irdl.dialect @d {
  irdl.type @t
  irdl.operation @o {
    %0 = irdl.any
    // expected-error@+1 {{the number of attribute names and their constraints must be the same but got 0 and 1 respectively}}
    "irdl.attributes"(%0) <{attributeValueNames = []}> : (!irdl.attribute) -> ()
  }
}
