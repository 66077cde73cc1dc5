// Types and attributes with parameters, and ops whose constraints tie their parts together.
irdl.dialect @geo {
  irdl.type @origin
  irdl.type @point {
    %f32 = irdl.is f32
    %integer = irdl.base "!builtin.integer"
    %element = irdl.any_of(%f32, %integer)
    %rank = irdl.base "#builtin.integer"
    irdl.parameters(element: %element, rank: %rank)
  }
  irdl.type @square {
    %side = irdl.any
    irdl.parameters(width: %side, height: %side)
  }
  irdl.attribute @colour {
    %name = irdl.base "#builtin.string"
    irdl.parameters(name: %name)
  }

  irdl.operation @add {
    %point = irdl.base @geo::@point
    irdl.operands(lhs: %point, rhs: %point)
    irdl.results(sum: %point)
  }
  irdl.operation @length {
    %element = irdl.any
    %rank = irdl.any
    %point = irdl.parametric @geo::@point<%element, %rank>
    irdl.operands(of: %point)
    irdl.results(length: %element)
  }
  irdl.operation @paint {
    %red = irdl.is "red"
    %colour = irdl.parametric @geo::@colour<%red>
    %point = irdl.base @geo::@point
    %any = irdl.any
    %both = irdl.all_of(%any, %point)
    irdl.attributes {"colour" = %colour}
    irdl.results(painted: %both)
  }
  irdl.operation @too_few {
    %any = irdl.any
    %point = irdl.parametric @geo::@point<%any>
    irdl.results(value: %point)
  }
}

irdl.dialect @plot {
  irdl.operation @mark {
    %origin = irdl.base @geo::@origin
    %tensor = irdl.base "!builtin.tensor"
    %index = irdl.base "!builtin.index"
    %place = irdl.any_of(%origin, %tensor, %index)
    irdl.results(place: %place)
  }
}
