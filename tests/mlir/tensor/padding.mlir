// RUN: --canonicalize
func.func @by_nothing(%t: tensor<?xi8>, %x: i8) -> (tensor<?xi8>, tensor<?xi8>) {
  %gone = tensor.pad %t low[0] high[0] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %kept = tensor.pad %t nofold low[0] high[0] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %gone, %kept : tensor<?xi8>, tensor<?xi8>
}

func.func @sizes_become_static(%t: tensor<3xi8>, %x: i8) -> tensor<?xi8> {
  %two = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  %wider = tensor.pad %vague low[1] high[%two] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } {note} : tensor<?xi8> to tensor<?xi8>
  return %wider : tensor<?xi8>
}

func.func @absorbs_its_only_user(%t: tensor<?xi8>, %n: index, %x: i8) -> tensor<8xi8> {
  %wider = tensor.pad %t low[0] high[%n] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %eight = tensor.cast %wider : tensor<?xi8> to tensor<8xi8>
  return %eight : tensor<8xi8>
}

func.func @merges_only_with_one_value(%t: tensor<3xi8>, %n: index, %x: i8, %y: i8) -> tensor<?xi8> {
  %once = tensor.pad %t low[1] high[1] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<5xi8>
  %twice = tensor.pad %once low[2] high[%n] {
  ^padding(%at: index):
    tensor.yield %x : i8
  } : tensor<5xi8> to tensor<?xi8>
  %thrice = tensor.pad %twice low[1] high[0] {
  ^padding(%at: index):
    tensor.yield %y : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %thrice : tensor<?xi8>
}

func.func @rows_then_columns(%t: tensor<9x9xi8>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<4x5xi8> {
  %zero = arith.constant 0 : i8
  %band = tensor.extract_slice %t[2, 0][%rows, 9][1, 1] : tensor<9x9xi8> to tensor<?x9xi8>
  %tall = tensor.pad %band low[0, 0] high[%below, 0] {
  ^padding(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<?x9xi8> to tensor<4x9xi8>
  %tile = tensor.extract_slice %tall[0, 3][4, %columns][1, 1] : tensor<4x9xi8> to tensor<4x?xi8>
  %full = tensor.pad %tile low[0, 0] high[0, %right] {
  ^padding(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<4x?xi8> to tensor<4x5xi8>
  return %full : tensor<4x5xi8>
}
