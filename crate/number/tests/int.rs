//! Integers against the machine's `i128`, and at the edges of their widths.

use passlab_number::Int;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The low `width` bits of `value`, read as signed.
fn wrap(value: i128, width: u32) -> i128 {
    value << (128 - width) >> (128 - width)
}

fn int(value: i128, width: u32) -> Int {
    Int::from_u128(width, value as u128)
}

/// A width and two signed values of it, often near zero or near the limits.
fn operands() -> impl Strategy<Value = (u32, i128, i128)> {
    prop::sample::select(vec![1u32, 2, 8, 33, 64, 65, 100, 127]).prop_flat_map(|width| {
        let near_limit = (-2..=2i128).prop_map(move |step| (1 << (width - 1)) + step);
        let value = prop_oneof![any::<i128>(), -3..=3i128, near_limit].prop_map(move |value| wrap(value, width));
        (Just(width), value.clone(), value)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn checked_arithmetic_fails_exactly_when_the_result_does_not_fit((width, a, b) in operands()) {
        let x = int(a, width);
        let y = int(b, width);
        let signed = |exact: Option<i128>| exact.filter(|&v| wrap(v, width) == v).map(|v| int(v, width));
        prop_assert_eq!(x.checked_add_signed(&y), signed(a.checked_add(b)));
        prop_assert_eq!(x.checked_sub_signed(&y), signed(a.checked_sub(b)));
        prop_assert_eq!(x.checked_mul_signed(&y), signed(a.checked_mul(b)));
        prop_assert_eq!(x.div_signed(&y), signed(a.checked_div(b)));
        prop_assert_eq!(x.rem_signed(&y), signed(a.checked_rem(b)));

        let a = a as u128 % (1 << width);
        let b = b as u128 % (1 << width);
        let unsigned = |exact: Option<u128>| exact.filter(|v| v >> width == 0).map(|v| Int::from_u128(width, v));
        prop_assert_eq!(x.checked_add_unsigned(&y), unsigned(a.checked_add(b)));
        prop_assert_eq!(x.checked_sub_unsigned(&y), unsigned(a.checked_sub(b)));
        prop_assert_eq!(x.checked_mul_unsigned(&y), unsigned(a.checked_mul(b)));
    }

    #[test]
    fn text_and_bytes_round_trip((width, a, _) in operands()) {
        let x = int(a, width);
        prop_assert_eq!(x.display_signed().to_string(), a.to_string());
        let parsed = Int::parse(&x.display_unsigned().to_string(), 10).unwrap();
        prop_assert_eq!(&parsed.resize_unsigned(width), &x);
        let mut bytes = Vec::new();
        x.write_le_bytes(&mut bytes);
        prop_assert_eq!(bytes.len(), width.div_ceil(8) as usize);
        prop_assert_eq!(Int::from_le_bytes(width, &bytes), x);
    }
}

#[test]
fn a_width_of_zero_holds_only_zero() {
    let empty = Int::from_i64(0, -1);
    assert_eq!(empty, Int::zero(0));
    assert_eq!(empty.to_i64(), Some(0));
    assert_eq!(empty.resize_signed(80), Int::zero(80));
    assert_eq!(empty.div_signed(&empty), None);
}

#[test]
fn parsing_takes_digits_only() {
    assert_eq!(Int::parse("fF", 16), Some(Int::from_u64(8, 255)));
    for text in ["", "+1", "1_0", "-1"] {
        assert_eq!(Int::parse(text, 10), None, "{text}");
    }
}
