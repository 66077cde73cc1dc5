// RUN: --convert-vector-to-scf

func.func @matrix(%a: vector<2x3xf32>) {
  vector.print %a : vector<2x3xf32>
  return
}

func.func @bits(%a: vector<4xi1>) {
  vector.print %a : vector<4xi1>
  return
}

func.func @unsigned(%a: vector<2xui4>) {
  vector.print %a : vector<2xui4>
  return
}

func.func @no_dims(%a: vector<f32>) {
  vector.print %a : vector<f32>
  return
}

func.func @scalable(%a: vector<[4]xi32>) {
  vector.print %a : vector<[4]xi32>
  return
}
