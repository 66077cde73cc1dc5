// RUN: --convert-to-llvm
func.func @positions(%grid: vector<2x3xi8>, %lone: vector<i8>, %row: vector<3xi8>, %x: i8, %i: index) {
  %0 = vector.extract %grid[1] : vector<3xi8> from vector<2x3xi8>
  %1 = vector.extract %grid[1, %i] : i8 from vector<2x3xi8>
  %2 = vector.extract %lone[] : i8 from vector<i8>
  %stays = vector.extract %grid[%i, 2] : i8 from vector<2x3xi8>
  %3 = vector.insert %x, %grid[0, 2] : i8 into vector<2x3xi8>
  %4 = vector.insert %row, %grid[1] : vector<3xi8> into vector<2x3xi8>
  %5 = vector.insert %x, %row[%i] : i8 into vector<3xi8>
  %6 = vector.insert %x, %lone[] : i8 into vector<i8>
  %7 = vector.from_elements %x, %1 : vector<2xi8>
  %8:3 = vector.to_elements %row : vector<3xi8>
  %9 = arith.addi %8#0, %8#2 : i8
  return
}

func.func @broadcasts(%x: f32, %row: vector<3xf32>) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.broadcast %x : f32 to vector<1xf32>
  %2 = vector.broadcast %x : f32 to vector<[2]xf32>
  %3 = vector.broadcast %x : f32 to vector<2x3xf32>
  %4 = vector.broadcast %x : f32 to vector<2x1xf32>
  %stays = vector.broadcast %row : vector<3xf32> to vector<2x3xf32>
  return
}

func.func @shuffles(%two: vector<2xf32>, %four: vector<4xf32>, %grid: vector<2x3xi8>, %lone: vector<f32>) {
  %0 = vector.shuffle %two, %two [3, -1, 0] : vector<2xf32>, vector<2xf32>
  %1 = vector.shuffle %two, %four [5, 1] : vector<2xf32>, vector<4xf32>
  %2 = vector.shuffle %grid, %grid [3, 0] : vector<2x3xi8>, vector<2x3xi8>
  %3 = vector.interleave %two, %two : vector<2xf32> -> vector<4xf32>
  %4 = vector.interleave %lone, %lone : vector<f32> -> vector<2xf32>
  %even, %odd = vector.deinterleave %four : vector<4xf32> -> vector<2xf32>
  %5 = vector.bitcast %two : vector<2xf32> to vector<8xi8>
  %6 = vector.fma %two, %even, %odd : vector<2xf32>
  return
}

func.func @scalable(%many: vector<[4]xi8>, %two: vector<2xi8>, %n: index) {
  %0 = vector.interleave %many, %many : vector<[4]xi8> -> vector<[8]xi8>
  %even, %odd = vector.deinterleave %many : vector<[4]xi8> -> vector<[2]xi8>
  %1 = vector.scalable.insert %two, %many[2] : vector<2xi8> into vector<[4]xi8>
  %2 = vector.scalable.extract %many[2] : vector<2xi8> from vector<[4]xi8>
  %3 = vector.step : vector<[2]xindex>
  %4 = vector.create_mask %n : vector<[2]xi1>
  %5 = vector.vscale
  %stays = vector.create_mask %n : vector<2xi1>
  return
}
