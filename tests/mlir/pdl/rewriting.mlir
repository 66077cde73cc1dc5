// RUN: --split-input-file --allow-unregistered-dialect --test-pdl-bytecode-pass
// A handle that is used twice stands for one thing, and a constant attribute must be equal.
module @patterns {
  pdl.pattern @double : benefit(1) {
    %type = type
    %x = operand : %type
    %two = attribute = 2 : i32
    %constant = operation "arith.constant" {"value" = %two} -> (%type : !pdl.type)
    %factor = result 0 of %constant
    %root = operation "arith.muli"(%x, %factor : !pdl.value, !pdl.value) -> (%type : !pdl.type)
    rewrite %root {
      %sum = operation "arith.addi"(%x, %x : !pdl.value, !pdl.value)
      replace %root with %sum
    }
  }
  pdl.pattern @same : benefit(1) {
    %types = types
    %x = operand
    %root = operation "toy.pick"(%x, %x : !pdl.value, !pdl.value) -> (%types : !pdl.range<type>)
    rewrite %root {
      replace %root with (%x : !pdl.value)
    }
  }
}
module @ir {
  func.func @f(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
    %two = arith.constant 2 : i32
    %three = arith.constant 3 : i32
    %0 = arith.muli %a, %two : i32
    %1 = arith.muli %a, %three : i32
    %2 = "toy.pick"(%b, %b) : (i32, i32) -> i32
    %3 = "toy.pick"(%a, %b) : (i32, i32) -> i32
    return %0, %1, %2, %3 : i32, i32, i32, i32
  }
}

// -----

// The higher benefit wins, and an op with no operands or types listed has none.
module @patterns {
  pdl.pattern : benefit(1) {
    %root = operation "toy.old"
    rewrite %root {
      %new = operation "toy.low"
      erase %root
    }
  }
  pdl.pattern : benefit(2) {
    %type = type : i8
    %tag = attribute : %type
    %root = operation "toy.old" {"tag" = %tag}
    rewrite %root {
      %new = operation "toy.high" {"kept" = %tag}
      erase %root
    }
  }
}
module @ir {
  "toy.old"() {tag = 1 : i8} : () -> ()
  "toy.old"() {tag = 1 : i16} : () -> ()
  "toy.old"() : () -> ()
  %0 = "toy.old"() : () -> i1
}

// -----

// Ranges take the operands and results that are left, and can be joined.
module @patterns {
  pdl.pattern : benefit(1) {
    %first = operand
    %rest_types = types : [f32, f32]
    %rest = operands : %rest_types
    %types = types
    %root = operation "toy.call"(%first, %rest : !pdl.value, !pdl.range<value>) -> (%types : !pdl.range<type>)
    rewrite %root {
      %turned = range %rest, %first : !pdl.range<value>, !pdl.value
      %new = operation "toy.turned"(%turned : !pdl.range<value>) -> (%types : !pdl.range<type>)
      %results = results of %new
      replace %root with (%results : !pdl.range<value>)
    }
  }
  pdl.pattern : benefit(1) {
    %types = types
    %source = operation "toy.pair" -> (%types : !pdl.range<type>)
    %all = results of %source
    %root = operation "toy.sink"(%all : !pdl.range<value>)
    rewrite %root {
      erase %root
    }
  }
}
module @ir {
  func.func @f(%a: i32, %b: f32) -> (i1, i8) {
    %0:2 = "toy.call"(%a, %b, %b) : (i32, f32, f32) -> (i1, i8)
    "toy.call"(%a, %b) : (i32, f32) -> ()
    "toy.call"() : () -> ()
    %1:2 = "toy.pair"() : () -> (i1, i1)
    "toy.sink"(%1#0, %1#1) : (i1, i1) -> ()
    "toy.sink"(%1#1, %1#0) : (i1, i1) -> ()
    "toy.sink"(%1#0) : (i1) -> ()
    return %0#0, %0#1 : i1, i8
  }
}

// -----

// A second root is found among the users of a value.
module @patterns {
  pdl.pattern : benefit(1) {
    %type = type
    %x = operand
    %sine = operation "toy.sin"(%x : !pdl.value) -> (%type : !pdl.type)
    %cosine = operation "toy.cos"(%x : !pdl.value) -> (%type : !pdl.type)
    rewrite %sine {
      %both = operation "toy.sincos"(%x : !pdl.value) -> (%type, %type : !pdl.type, !pdl.type)
      %0 = result 0 of %both
      %1 = result 1 of %both
      replace %sine with (%0 : !pdl.value)
      replace %cosine with (%1 : !pdl.value)
    }
  }
}
module @ir {
  func.func @f(%a: f32, %b: f32) -> (f32, f32, f32, f64) {
    %0 = "toy.sin"(%a) : (f32) -> f32
    %1 = "toy.cos"(%a) : (f32) -> f32
    %2 = "toy.cos"(%a) : (f32) -> f64
    %3 = "toy.sin"(%b) : (f32) -> f32
    return %0, %1, %3, %2 : f32, f32, f32, f64
  }
}

// -----

// A pattern with no name at its root is tried on every op. Of an op with segments, a range is one group.
module @patterns {
  pdl.pattern : benefit(1) {
    %mark = attribute
    %root = operation {"toy.remove" = %mark}
    rewrite %root {
      erase %root
    }
  }
  pdl.pattern : benefit(1) {
    %sizes = operands
    %symbols = operands
    %type = type
    %root = operation "memref.alloc"(%sizes, %symbols : !pdl.range<value>, !pdl.range<value>) -> (%type : !pdl.type)
    rewrite %root {
      %new = operation "toy.alloc"(%symbols, %sizes : !pdl.range<value>, !pdl.range<value>)
      replace %root with %new
    }
  }
}
module @ir {
  func.func private @gone() attributes {toy.remove}
  func.func @f(%a: index, %b: index) -> memref<?xf32, strided<[1], offset: ?>> {
    "toy.any"() {toy.remove} : () -> ()
    %0 = memref.alloc(%a)[%b] : memref<?xf32, strided<[1], offset: ?>>
    return %0 : memref<?xf32, strided<[1], offset: ?>>
  }
}
