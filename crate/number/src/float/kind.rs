//! The floating-point formats, as one table of facts.

/// Which values besides finite numbers a format has, and how it encodes them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity; the pattern of all ones is NaN.
    NanAllOnes,
    /// No infinity and no negative zero, whose pattern is NaN.
    NanNegativeZero,
    /// Every pattern is a finite number.
    FiniteOnly,
}

pub(super) struct Format {
    name: &'static str,
    width: u32,
    pub exponent_bits: u32,
    /// Bits of the significand, its leading one included.
    pub precision: u32,
    pub bias: i32,
    pub specials: Specials,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $exponent:literal $precision:literal $bias:literal $specials:ident)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum FloatKind { $($kind),* }

        impl FloatKind {
            pub const ALL: &'static [FloatKind] = &[$(FloatKind::$kind),*];
        }

        static FORMATS: [Format; FloatKind::ALL.len()] = [$(Format {
            name: $name,
            width: $width,
            exponent_bits: $exponent,
            precision: $precision,
            bias: $bias,
            specials: Specials::$specials,
        }),*];
    };
}

float_kinds! {
    // kind       name            width exponent precision bias specials
    F32           "f32"           32    8        24       127   Ieee
    F64           "f64"           64    11       53       1023  Ieee
    F16           "f16"           16    5        11       15    Ieee
    BF16          "bf16"          16    8        8        127   Ieee
    TF32          "tf32"          19    8        11       127   Ieee
    F80           "f80"           80    15       64       16383 Ieee
    F128          "f128"          128   15       113      16383 Ieee
    F8E5M2        "f8E5M2"        8     5        3        15    Ieee
    F8E4M3        "f8E4M3"        8     4        4        7     Ieee
    F8E3M4        "f8E3M4"        8     3        5        3     Ieee
    F8E4M3FN      "f8E4M3FN"      8     4        4        7     NanAllOnes
    F8E8M0FNU     "f8E8M0FNU"     8     8        1        127   NanAllOnes
    F8E5M2FNUZ    "f8E5M2FNUZ"    8     5        3        16    NanNegativeZero
    F8E4M3FNUZ    "f8E4M3FNUZ"    8     4        4        8     NanNegativeZero
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8     4        4        11    NanNegativeZero
    F6E2M3FN      "f6E2M3FN"      6     2        4        1     FiniteOnly
    F6E3M2FN      "f6E3M2FN"      6     3        3        3     FiniteOnly
    F4E2M1FN      "f4E2M1FN"      4     2        2        1     FiniteOnly
}

impl FloatKind {
    pub(super) fn format(self) -> &'static Format {
        &FORMATS[self as usize]
    }

    /// The type's spelling, such as `bf16`.
    pub fn name(self) -> &'static str {
        self.format().name
    }

    pub fn from_name(name: &str) -> Option<FloatKind> {
        FloatKind::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The bits of a value.
    pub fn width(self) -> u32 {
        self.format().width
    }

    /// The bits of the significand, its leading one included.
    pub fn precision(self) -> u32 {
        self.format().precision
    }

    pub fn has_infinity(self) -> bool {
        self.format().specials == Specials::Ieee
    }

    pub fn has_nan(self) -> bool {
        self.format().specials != Specials::FiniteOnly
    }

    /// Whether the format is a bare exponent, with no sign, zero or subnormal numbers.
    pub fn is_exponent_only(self) -> bool {
        self == FloatKind::F8E8M0FNU
    }

    /// The stored bits of the significand. Only `f80` stores the leading one.
    pub(super) fn stored_bits(self) -> u32 {
        self.precision() - u32::from(self != FloatKind::F80)
    }

    pub(super) fn sign_mask(self) -> u128 {
        if self.is_exponent_only() { 0 } else { 1 << (self.width() - 1) }
    }

    /// The exponent field of the smallest normal number.
    pub(super) fn min_normal_field(self) -> i32 {
        i32::from(!self.is_exponent_only())
    }

    pub(super) fn max_field(self) -> u128 {
        (1 << self.format().exponent_bits) - 1
    }
}
