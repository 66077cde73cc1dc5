// RUN: --lower-vector-to-from-elements-to-shuffle-tree
func.func @three(%a: vector<2xi8>, %b: vector<2xi8>, %c: vector<2xi8>) -> vector<5xi8> {
  %x:2 = vector.to_elements %a : vector<2xi8>
  %y:2 = vector.to_elements %b : vector<2xi8>
  %z:2 = vector.to_elements %c : vector<2xi8>
  %r = vector.from_elements %y#1, %x#0, %z#1, %y#0, %z#1 : vector<5xi8>
  return %r : vector<5xi8>
}
