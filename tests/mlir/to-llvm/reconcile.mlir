// RUN: --reconcile-unrealized-casts
func.func @trips(%x: i64) -> (i64, i16) {
  %a = builtin.unrealized_conversion_cast %x : i64 to index
  %b = builtin.unrealized_conversion_cast %a : index to i32
  %round_trip = builtin.unrealized_conversion_cast %b : i32 to i64
  %one_way = builtin.unrealized_conversion_cast %a : index to i16
  return %round_trip, %one_way : i64, i16
}
