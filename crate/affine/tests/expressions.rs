//! Building and simplifying an expression never change its value, and its text is MLIR's.

use passlab_affine::{AffineExpr, AffineMap, BinaryOp, Range, Variable};
use proptest::prelude::*;

/// An expression as written, before any simplification.
#[derive(Clone, Debug)]
enum Written {
    Input(usize),
    Constant(i64),
    Binary(BinaryOp, Box<Written>, Box<Written>),
}

impl Written {
    fn build(&self) -> AffineExpr {
        match self {
            Self::Input(index) => Variable::of_input(*index, 2).into(),
            Self::Constant(value) => (*value).into(),
            Self::Binary(op, lhs, rhs) => AffineExpr::binary(*op, lhs.build(), rhs.build()),
        }
    }

    fn value(&self, inputs: &[i64]) -> i64 {
        let (op, lhs, rhs) = match self {
            Self::Input(index) => return inputs[*index],
            Self::Constant(value) => return *value,
            Self::Binary(op, lhs, rhs) => (op, lhs.value(inputs), rhs.value(inputs)),
        };
        match op {
            BinaryOp::Add => lhs + rhs,
            BinaryOp::Mul => lhs * rhs,
            BinaryOp::Mod => lhs.rem_euclid(rhs),
            BinaryOp::FloorDiv => lhs.div_euclid(rhs),
            BinaryOp::CeilDiv => -(-lhs).div_euclid(rhs),
        }
    }
}

fn written(constants: BoxedStrategy<i64>) -> impl Strategy<Value = Written> {
    let leaf = prop_oneof![(0..4_usize).prop_map(Written::Input), constants.clone().prop_map(Written::Constant)];
    leaf.prop_recursive(5, 24, 2, move |inner| {
        let binary = |(op, lhs, rhs)| Written::Binary(op, Box::new(lhs), Box::new(rhs));
        let positive = prop_oneof![(1..9_i64).prop_map(Written::Constant), (2..4_usize).prop_map(Written::Input)];
        let scaling = prop::sample::select(vec![BinaryOp::Mul, BinaryOp::Mod, BinaryOp::FloorDiv, BinaryOp::CeilDiv]);
        prop_oneof![
            (Just(BinaryOp::Add), inner.clone(), inner.clone()).prop_map(binary),
            (Just(BinaryOp::Mul), inner.clone(), constants.clone().prop_map(Written::Constant)).prop_map(binary),
            (scaling, inner, positive).prop_map(binary),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn simplifying_keeps_the_value(expr in written((-8..9_i64).boxed()), inputs in [-20..20_i64, -20..20, 1..9, 1..9]) {
        let map = AffineMap::new(2, 2, vec![expr.build()]);
        let expected = expr.value(&inputs);
        prop_assert_eq!(map.evaluate(&inputs), Some(vec![expected]));
        prop_assert_eq!(map.simplified().evaluate(&inputs), Some(vec![expected]));
        let range = map.results[0].range(2, &inputs.map(|input| Range { min: Some(input - 1), max: Some(input + 2) }));
        prop_assert!(range.min.is_none_or(|min| min <= expected) && range.max.is_none_or(|max| expected <= max));
    }

    #[test]
    fn extreme_constants_never_wrap(expr in written(prop::sample::select(vec![i64::MIN, i64::MAX, 1 << 62, -1, 2]).boxed())) {
        let map = AffineMap::new(2, 2, vec![expr.build()]);
        if let (Some(before), Some(after)) = (map.evaluate(&[0, 1, 1, 2]), map.simplified().evaluate(&[0, 1, 1, 2])) {
            prop_assert_eq!(before, after);
        }
    }
}

#[test]
fn operators_simplify_as_they_build() {
    let d = AffineExpr::dim;
    let s = AffineExpr::symbol;
    let cases = [
        (d(1) + 2 + s(0) + 3, "d1 + s0 + 5"),
        (d(1) + d(0), "d0 + d1"),
        (d(0) * 3 - d(0), "d0 * 2"),
        (d(0) - d(0).floor_div(4) * 4, "d0 mod 4"),
        ((d(0) * 8 + d(1)).floor_div(4), "d0 * 2 + d1 floordiv 4"),
        ((d(0) * 8 + d(1)).ceil_div(4), "(d0 * 8 + d1) ceildiv 4"),
        (d(0) - (d(1) + 1), "d0 - (d1 + 1)"),
        (-d(0) - s(0) * 2 - 1, "-d0 - s0 * 2 - 1"),
        (d(0).modulo(0), "d0 mod 0"),
    ];
    for (expr, text) in cases {
        assert_eq!(expr.to_string(), text);
    }
}

#[test]
fn composition_puts_the_outer_symbols_first() {
    let d = AffineExpr::dim;
    let s = AffineExpr::symbol;
    let outer = AffineMap::new(1, 1, vec![d(0) * 2 + s(0)]);
    let inner = AffineMap::new(2, 1, vec![d(1) - s(0)]);
    assert_eq!(outer.compose(&inner).to_string(), "(d0, d1)[s0, s1] -> ((d1 - s1) * 2 + s0)");
}

#[test]
fn a_permutation_composed_with_its_inverse_is_the_identity() {
    let rotation = AffineMap::permutation(&[1, 2, 0]);
    assert!(rotation.is_permutation() && !AffineMap::permutation(&[1, 1, 0]).is_permutation());
    assert!(rotation.inverse_permutation().is_some_and(|inverse| inverse.compose(&rotation).is_identity()));
}
