//! Bounds on an integer, read with a sign and without.

use passlab_ir::{Int, Type};

/// The least and the greatest number, both included.
pub type Ends = [i128; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    pub width: u32,
    pub signed: Ends,
    pub unsigned: Ends,
}

impl IntRange {
    /// All values of a type, or of its elements, if those are integers of at most 64 bits.
    pub fn of_type(ty: Type) -> Option<Self> {
        let scalar = Some(ty.scalar()).filter(|scalar| scalar.is_integer_or_index())?;
        scalar.constant_width().filter(|width| (1..=64).contains(width)).map(Self::whole)
    }

    pub fn whole(width: u32) -> Self {
        let half = 1 << (width - 1);
        Self { width, signed: [-half, half - 1], unsigned: [0, 2 * half - 1] }
    }

    /// The numbers between two ends, as they wrap around to this width.
    pub fn wrapping(width: u32, [least, greatest]: Ends) -> Self {
        let whole = Self::whole(width);
        let wrapped = |[lowest, highest]: Ends| {
            let start = (least.wrapping_sub(lowest) & whole.unsigned[1]) + lowest;
            let end = greatest.checked_sub(least).and_then(|length| start.checked_add(length));
            end.filter(|end| (start..=highest).contains(end)).map_or([lowest, highest], |end| [start, end])
        };
        Self { width, signed: wrapped(whole.signed), unsigned: wrapped(whole.unsigned) }
    }

    pub fn exactly(width: u32, number: i128) -> Self {
        Self::wrapping(width, [number; 2])
    }

    pub fn ends(self, is_signed: bool) -> Ends {
        if is_signed { self.signed } else { self.unsigned }
    }

    pub fn constant(self) -> Option<Int> {
        let [number, _] = [self.signed, self.unsigned].into_iter().find(|ends| ends[0] == ends[1])?;
        Some(Int::from_i64(self.width, number as i64))
    }

    pub fn union(self, other: Self) -> Self {
        let both = |a: Ends, b: Ends| [a[0].min(b[0]), a[1].max(b[1])];
        Self { signed: both(self.signed, other.signed), unsigned: both(self.unsigned, other.unsigned), ..self }
    }

    /// Ends that would cross, as they can for poison, stay those of `self`.
    pub fn intersection(self, other: Self) -> Self {
        let common = |a: Ends, b: Ends| Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|it| it[0] <= it[1]).unwrap_or(a);
        Self { signed: common(self.signed, other.signed), unsigned: common(self.unsigned, other.unsigned), ..self }
    }

    /// After an extension of this kind, or a truncation.
    pub fn resized(self, width: u32, is_signed: bool) -> Self {
        match width > self.width {
            true => Self::wrapping(width, self.ends(is_signed)),
            false => Self::wrapping(width, self.signed).intersection(Self::wrapping(width, self.unsigned)),
        }
    }
}
