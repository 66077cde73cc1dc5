// Optional and variadic operands and results, and regions.
irdl.dialect @flow {
  irdl.operation @none
  irdl.operation @maybe {
    %i32 = irdl.is i32
    %f32 = irdl.is f32
    irdl.operands(first: %i32, middle: optional %f32, last: %i32)
  }
  irdl.operation @many {
    %head = irdl.any
    %tail = irdl.any
    irdl.operands(head: %head, tail: variadic %tail)
    irdl.results(copies: variadic %tail)
  }
  irdl.operation @split {
    %i32 = irdl.is i32
    %f32 = irdl.is f32
    irdl.operands(some: variadic %i32, scale: optional %f32, last: %i32)
  }
  irdl.operation @fork {
    %i32 = irdl.is i32
    %f32 = irdl.is f32
    irdl.results(integers: variadic %i32, floats: variadic %f32)
  }
  irdl.operation @scope {
    %type = irdl.any
    %first = irdl.region(%type)
    %second = irdl.region() with size 2
    %third = irdl.region
    irdl.operands(input: %type)
    irdl.regions(first: %first, second: %second, third: %third)
  }
}
