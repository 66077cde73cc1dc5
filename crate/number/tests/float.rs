//! Floats against the machine's, against a search of the small formats, and against known literals.

use passlab_number::{Float, FloatKind, Int, Rounding};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use FloatKind::{BF16, F4E2M1FN, F8E4M3FN, F8E5M2FNUZ, F8E8M0FNU, F16, F32, F64, F80, F128};

fn double(value: f64) -> Float {
    Float::from_f64(F64, value)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// `f128` has over twice the precision of `f64`, so going through it must give the machine's answer.
    #[test]
    fn wide_arithmetic_agrees_with_the_machine(a: f64, b in prop_oneof![any::<f64>(), -9.0..9.0]) {
        let x = Float::from_f64(F128, a);
        let y = Float::from_f64(F128, b);
        let results = [(x.plus(y), a + b), (x.minus(y), a - b), (x.times(y), a * b), (x.divided_by(y), a / b)];
        for (wide, expected) in results.into_iter().chain([(x.remainder(y), a % b)]) {
            prop_assert!(wide.convert(F64).0 == double(expected) || wide.is_nan() && expected.is_nan());
        }
    }

    #[test]
    fn conversions_agree_with_the_machine(a in prop_oneof![any::<f64>(), -3e9..3e9], n: i64) {
        prop_assert_eq!(double(a).convert(F32).0.bits(), (a as f32).to_bits().into());
        prop_assert_eq!(Float::from_int(F32, &Int::from_i64(64, n), true).bits(), (n as f32).to_bits().into());
        prop_assert_eq!(Float::from_int(F64, &Int::from_i64(64, n), false), double(n as u64 as f64));
        let truncated = i32::try_from(a as i128).ok().map(|whole| Int::from_i64(32, whole.into()));
        prop_assert_eq!(double(a).to_int(32, true), truncated);
        prop_assert_eq!(double(a).round_to_integral(Rounding::Down), double(a.floor()));
        prop_assert_eq!(double(a).round_to_integral(Rounding::NearestAway), double(a.round()));
    }

    #[test]
    fn decimal_literals_read_back(a: f64, b: f32) {
        prop_assert!(double(a).displays_as_hex() || double(a).to_string().parse() == Ok(a));
        let single = Float::from_f64(F32, b.into());
        prop_assert!(single.displays_as_hex() || single.to_string().parse() == Ok(b));
    }
}

#[test]
fn small_formats_round_to_nearest_with_ties_to_even() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 8 && !kind.is_exponent_only()) {
        for bits in 0..Float::largest(kind).bits() {
            let low = Float::from_bits(kind, bits);
            let high = Float::from_bits(kind, bits + 1);
            let middle = low.to_f64().midpoint(high.to_f64());
            assert_eq!(double(low.to_f64()).convert(kind), (low, true));
            assert_eq!(double(middle.next_down()).convert(kind), (low, false));
            assert_eq!(double(middle.next_up()).convert(kind), (high, false));
            assert_eq!(Float::from_f64(kind, middle), if bits % 2 == 0 { low } else { high });
        }
    }
}

#[test]
fn overflow_gives_what_the_format_has() {
    assert!(Float::from_f64(F16, 1e9).is_infinite());
    assert!(Float::from_f64(F8E4M3FN, 1e9).is_nan());
    assert_eq!(Float::from_f64(F4E2M1FN, -1e9).to_f64(), -6.0);
    assert_eq!(double(-0.0).convert(F8E5M2FNUZ), (Float::zero(F8E5M2FNUZ), false));
    assert!(Float::nan(F8E8M0FNU).convert(F32).0.is_nan());
}

#[test]
fn literals_take_the_first_form_that_reads_back() {
    let cases = [
        (F32, 2.5, "2.500000e+00"),
        (F32, -0.0, "-0.000000e+00"),
        (F32, 0.7, "0.699999988"),
        (F32, 1e-5, "9.99999974E-6"),
        (F32, 16777215.0, "0x4B7FFFFF"),
        (F64, 1e300, "1.000000e+300"),
        (F64, 1.0 / 3.0, "0.33333333333333331"),
        (F64, f64::INFINITY, "0x7FF0000000000000"),
        (BF16, 0.1, "1.000980e-01"),
        (F80, 0.1, "0.100000000000000005551"),
    ];
    for (kind, value, literal) in cases {
        assert_eq!(Float::from_f64(kind, value).to_string(), literal);
    }
}
