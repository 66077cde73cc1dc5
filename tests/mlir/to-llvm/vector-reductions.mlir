// RUN: --convert-to-llvm
func.func @integers(%v: vector<2xi8>, %acc: i8, %k: vector<2xi1>) {
  %add = vector.reduction <add>, %v, %acc : vector<2xi8> into i8
  %mul = vector.reduction <mul>, %v, %acc : vector<2xi8> into i8
  %minui = vector.reduction <minui>, %v, %acc : vector<2xi8> into i8
  %minsi = vector.reduction <minsi>, %v, %acc : vector<2xi8> into i8
  %maxui = vector.reduction <maxui>, %v, %acc : vector<2xi8> into i8
  %maxsi = vector.reduction <maxsi>, %v, %acc : vector<2xi8> into i8
  %and = vector.reduction <and>, %v, %acc : vector<2xi8> into i8
  %or = vector.reduction <or>, %v, %acc : vector<2xi8> into i8
  %xor = vector.reduction <xor>, %v, %acc : vector<2xi8> into i8
  %masked_add = vector.mask %k { vector.reduction <add>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_mul = vector.mask %k { vector.reduction <mul>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_minui = vector.mask %k { vector.reduction <minui>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_minsi = vector.mask %k { vector.reduction <minsi>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_maxui = vector.mask %k { vector.reduction <maxui>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_maxsi = vector.mask %k { vector.reduction <maxsi>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_and = vector.mask %k { vector.reduction <and>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_or = vector.mask %k { vector.reduction <or>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %masked_xor = vector.mask %k { vector.reduction <xor>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  return
}

func.func @floats(%v: vector<2xf32>, %acc: f32, %k: vector<2xi1>) {
  %add = vector.reduction <add>, %v, %acc fastmath<nsz> : vector<2xf32> into f32
  %mul = vector.reduction <mul>, %v, %acc fastmath<nsz> : vector<2xf32> into f32
  %minnumf = vector.reduction <minnumf>, %v, %acc fastmath<nsz> : vector<2xf32> into f32
  %maxnumf = vector.reduction <maxnumf>, %v, %acc fastmath<nsz> : vector<2xf32> into f32
  %minimumf = vector.reduction <minimumf>, %v, %acc fastmath<nsz> : vector<2xf32> into f32
  %maximumf = vector.reduction <maximumf>, %v, %acc fastmath<nsz> : vector<2xf32> into f32
  %masked_add = vector.mask %k { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %masked_mul = vector.mask %k { vector.reduction <mul>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %masked_minnumf = vector.mask %k { vector.reduction <minnumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %masked_maxnumf = vector.mask %k { vector.reduction <maxnumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return
}

func.func @without_accumulator(%v: vector<[2]xf32>, %k: vector<[2]xi1>) {
  %0 = vector.reduction <mul>, %v : vector<[2]xf32> into f32
  %1 = vector.mask %k { vector.reduction <add>, %v : vector<[2]xf32> into f32 } : vector<[2]xi1> -> f32
  return
}
