// RUN: --convert-to-llvm
// DIFFERS: masked-extremum

func.func @greatest(%all: vector<4xf32>, %on: vector<4xi1>) -> f32 {
  %most = vector.mask %on { vector.reduction <maximumf>, %all : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %most : f32
}
