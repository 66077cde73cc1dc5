//! Large constants live as long as IR holds them. This is one test in a program of its own, since it counts all of them.

use passlab::ir::{Attr, Type, blob_bytes, free_unused_constants, interned_bytes};
use passlab::{Module, print};

const BYTES: usize = 20_000;

/// Elements that count up from `first`, in hexadecimal.
fn digits(first: usize) -> String {
    (first..first + BYTES).map(|element| format!("{:02X}", element % 251)).collect()
}

/// The constant is a property, a discardable attribute, and the operand of a fold.
fn folded_module(first: usize) -> Module {
    let ty = format!("tensor<{BYTES}xi8>");
    let text = format!(
        "#weights = dense<\"0x{}\"> : {ty}
         func.func @f() -> {ty} attributes {{weights = #weights}} {{
           %weights = arith.constant #weights
           %one = arith.constant dense<1> : {ty}
           %sum = arith.addi %weights, %one : {ty}
           return %sum : {ty}
         }}",
        digits(first)
    );
    passlab::run(&text, "canonicalize").unwrap().0
}

#[test]
fn constants_go_with_the_last_module_that_holds_them() {
    let kept = folded_module(0);
    let by_hand = Attr::dense_from_bytes(Type::tensor(&[BYTES as i64], Type::I8), &digits(7).as_bytes()[..BYTES]);
    let interned = interned_bytes();
    for first in 1..20 {
        folded_module(first);
        assert!(blob_bytes() <= 5 * BYTES);
    }
    assert!(interned_bytes() - interned < BYTES);

    assert!(print(&kept).contains(&digits(0)));
    drop(kept);
    free_unused_constants();
    assert_eq!(blob_bytes(), BYTES);
    assert_eq!(by_hand.as_dense().unwrap().data(), &digits(7).as_bytes()[..BYTES]);
}
