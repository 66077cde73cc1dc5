func.func @good(%a: !geo.point<f32, 2>, %b: !geo.point<si7, 3 : i8>, %c: !geo.square<[1], [1]>, %d: !geo.origin<>) {
  %0 = "geo.add"(%a, %a) : (!geo.point<f32, 2>, !geo.point<f32, 2>) -> !geo.point<f32, 2>
  %1 = "geo.length"(%b) {note} : (!geo.point<si7, 3 : i8>) -> si7
  %2 = "geo.paint"() {colour = #geo.colour<"red">} : () -> !geo.point<i1, 0>
  %3 = "plot.mark"() : () -> !geo.origin
  %4 = "plot.mark"() : () -> tensor<2x!geo.origin>
  %5 = "plot.mark"() : () -> index
  return
}

// -----

// expected-error@+1 {{'f64' does not satisfy the constraint}}
func.func private @f(!geo.point<f64, 2>)

// -----

// expected-error@+1 {{expected base attribute 'builtin.integer' but got 'builtin.type'}}
func.func private @f(!geo.point<f32, i32>)

// -----

// expected-error@+1 {{expected 2 type arguments, but had 0}}
func.func private @f(!geo.point)

// -----

// expected-error@+1 {{expected 0 type arguments, but had 1}}
func.func private @f(!geo.origin<1>)

// -----

// expected-error@+1 {{expected '1 : i64' but got '2 : i64'}}
func.func private @f(!geo.square<1, 2>)

// -----

// expected-error@+1 {{expected ','}}
func.func private @f(!geo.square<1 1>)

// -----

// expected-error@+1 {{expected base attribute 'builtin.string' but got 'builtin.array'}}
func.func private @f() attributes {c = #geo.colour<[]>}

// -----

func.func @f(%a: !geo.point<f32, 2>, %b: !geo.point<f32, 3>) {
  // expected-error@+1 {{expected '!geo.point<f32, 2 : i64>' but got '!geo.point<f32, 3 : i64>'}}
  %0 = "geo.add"(%a, %b) : (!geo.point<f32, 2>, !geo.point<f32, 3>) -> !geo.point<f32, 2>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{expected base type 'geo.point' but got 'builtin.f32'}}
  %0 = "geo.add"(%a, %a) : (f32, f32) -> f32
  return
}

// -----

func.func @f(%a: !geo.point<f32, 2>) {
  // expected-error@+1 {{expected 'f32' but got 'f64'}}
  %0 = "geo.length"(%a) : (!geo.point<f32, 2>) -> f64
  return
}

// -----

func.func @f(%a: !geo.origin) {
  // expected-error@+1 {{expected base type 'geo.point' but got '!geo.origin'}}
  %0 = "geo.length"(%a) : (!geo.origin) -> f64
  return
}

// -----

// expected-error@+1 {{attribute "colour" is expected but not provided}}
%0 = "geo.paint"() : () -> !geo.point<f32, 2>

// -----

// expected-error@+1 {{expected '"red"' but got '"blue"'}}
%0 = "geo.paint"() {colour = #geo.colour<"blue">} : () -> !geo.point<f32, 2>

// -----

// expected-error@+1 {{expected base attribute}}
%0 = "geo.paint"() {colour = "red"} : () -> !geo.point<f32, 2>

// -----

// expected-error@+1 {{expected base type 'geo.point' but got 'builtin.none'}}
%0 = "geo.paint"() {colour = #geo.colour<"red">} : () -> none

// -----

// expected-error@+1 {{attribute 'geo.point' expects 2 parameters but got 1}}
%0 = "geo.too_few"() : () -> !geo.point<f32, 2>

// -----

// expected-error@+1 {{'tensor<*xf32>' does not satisfy the constraint}}
%0 = "plot.mark"() : () -> tensor<*xf32>

// -----

// expected-error@+1 {{unregistered operation 'geo.subtract' found in dialect ('geo')}}
"geo.subtract"() : () -> ()
