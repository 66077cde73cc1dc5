//! What a system claims agrees with trying every point of a small box.

use passlab_affine::{AffineExpr, AffineMap, LinearForm, Range, System};
use proptest::prelude::*;

fn boxed(unknowns: usize, side: i64) -> (System, Vec<LinearForm>) {
    let mut system = System::default();
    let forms: Vec<_> = (0..unknowns).map(|_| LinearForm::unknown(system.add_unknown())).collect();
    for form in &forms {
        system.require_at_most(&0.into(), form);
        system.require_less(form, &side.into());
    }
    (system, forms)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_solution_is_lost(rows in prop::collection::vec((prop::array::uniform4(-4..5_i64), 1..4_i64, any::<bool>()), 1..4)) {
        let d = AffineExpr::dim;
        let sides = rows.iter().map(|&([a, b, c, k], divisor, _)| (d(0) * a + d(1) * b).floor_div(divisor) + d(2) * c + k);
        let map = AffineMap::new(3, 0, sides.collect());
        let (mut system, unknowns) = boxed(3, 5);
        for (side, row) in system.apply(&map, &unknowns).iter().zip(&rows) {
            if row.2 { system.require_equal(side, &0.into()) } else { system.require_at_most(&0.into(), side) }
        }
        let empty = system.clone().is_empty();
        let range = system.range(&unknowns[0]);
        for point in (0..125).map(|n| [n % 5, n / 5 % 5, n / 25]) {
            let values = map.evaluate(&point).unwrap();
            if values.iter().zip(&rows).all(|(&value, row)| if row.2 { value == 0 } else { value >= 0 }) {
                prop_assert!(!empty && range.min <= Some(point[0]) && Some(point[0]) <= range.max);
            }
        }
    }
}

#[test]
fn an_even_number_is_never_odd() {
    let (mut system, unknowns) = boxed(2, 100);
    let sides =
        system.apply(&AffineMap::new(2, 0, vec![AffineExpr::dim(0) * 2, AffineExpr::dim(1) * 2 + 1]), &unknowns);
    system.require_equal(&sides[0], &sides[1]);
    assert!(system.is_empty());
}

#[test]
fn a_quotient_has_the_range_of_its_dividend_divided() {
    let (mut system, unknowns) = boxed(1, 100);
    let quotient = system.apply(&AffineMap::new(1, 0, vec![AffineExpr::dim(0).ceil_div(8)]), &unknowns);
    assert_eq!(system.range(&quotient[0]), Range { min: Some(0), max: Some(13) });
}
