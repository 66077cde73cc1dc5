// RUN:
func.func @main() -> i32 {
  %c2 = arith.constant 2 : index
  %first, %six = async.execute -> !async.value<i32> {
    %x = arith.constant 6 : i32
    async.yield %x : i32
  }
  %second, %both:2 = async.execute [%first] (%six as %x: !async.value<i32>) -> (!async.value<i32>, !async.value<i32>) attributes {name = "square"} {
    %square = arith.muli %x, %x : i32
    async.yield %x, %square : i32, i32
  }
  %group = async.create_group %c2 : !async.group
  %zero = async.add_to_group %first, %group : !async.token
  %one = async.add_to_group %both#0, %group : !async.value<i32>
  async.await_all %group
  async.await %second : !async.token
  %square = async.await %both#1 : !async.value<i32>
  %rank = arith.index_cast %one : index to i32
  %sum = arith.addi %square, %rank : i32
  return %sum : i32
}
