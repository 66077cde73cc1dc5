//! A value as a caller gives it and gets it, whatever its type and its form in the IR.

use std::fmt;
use std::str::FromStr;

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    /// What was never set.
    Poison,
    /// Read as signed, unless its type is `i1` or unsigned.
    Int(i128),
    Float(f64),
    /// A tensor, a memref or a vector, in row-major order. A complex number or a struct is an array of its parts.
    Array {
        shape: Vec<i64>,
        elements: Vec<Datum>,
    },
}

/// The most elements of an array that its short form, `{:#}`, lists.
const MOST_SHOWN: usize = 16;
const MOST_NESTING: usize = 32;

impl Datum {
    /// An array of one dimension.
    pub fn list(elements: Vec<Datum>) -> Self {
        Self::Array { shape: vec![elements.len() as i64], elements }
    }

    /// Reads values with commas between them, such as `1, 2.5, [[1, 2], [3, 4]]`.
    pub fn parse_all(text: &str) -> Result<Vec<Datum>, String> {
        let mut open = vec![Vec::new()];
        for piece in text.split_inclusive(['[', ']', ',']) {
            let word = piece.trim_end_matches(['[', ']', ',']).trim();
            if !word.is_empty() {
                open.last_mut().expect("the outermost list stays").push(word.parse()?);
            }
            match piece.chars().last() {
                Some('[') if open.len() > MOST_NESTING => return Err("the lists nest too deeply".into()),
                Some('[') => open.push(Vec::new()),
                Some(']') => {
                    let rows = open.pop().expect("the outermost list stays");
                    open.last_mut().ok_or("a ']' closes no list")?.push(Self::stacked(rows)?);
                }
                _ => {}
            }
        }
        let [all] = open.try_into().map_err(|_| "a '[' is not closed")?;
        Ok(all)
    }

    /// An array with one more dimension than its rows.
    pub fn stacked(rows: Vec<Datum>) -> Result<Self, String> {
        let inner = rows.first().map_or(&[][..], Self::shape);
        if rows.iter().any(|row| row.shape() != inner) {
            return Err("the rows of a list differ in length".into());
        }
        let shape = [&[rows.len() as i64], inner].concat();
        Ok(Self::Array { shape, elements: rows.iter().flat_map(Self::elements).cloned().collect() })
    }

    /// A number has no dimensions.
    pub fn shape(&self) -> &[i64] {
        if let Self::Array { shape, .. } = self { shape } else { &[] }
    }

    /// A number is its own one element.
    pub fn elements(&self) -> &[Datum] {
        if let Self::Array { elements, .. } = self { elements } else { std::slice::from_ref(self) }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }
}

/// One number: a decimal, `true`, `false`, `inf` or `nan`.
impl FromStr for Datum {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let truth = word.parse::<bool>().ok().map(i128::from);
        let integer = truth.or_else(|| word.parse().ok()).map(Self::Int);
        integer.or_else(|| word.parse().ok().map(Self::Float)).ok_or_else(|| format!("'{word}' is not a number"))
    }
}

fn write_rows(f: &mut fmt::Formatter<'_>, shape: &[i64], elements: &[Datum]) -> fmt::Result {
    let Some((_, inner)) = shape.split_first() else {
        return elements.iter().try_for_each(|element| write!(f, "{element}"));
    };
    f.write_str("[")?;
    for (at, row) in elements.chunks(inner.iter().product::<i64>().max(1) as usize).enumerate() {
        f.write_str(if at == 0 { "" } else { ", " })?;
        write_rows(f, inner, row)?;
    }
    f.write_str("]")
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Poison => f.write_str("poison"),
            Self::Int(number) => write!(f, "{number}"),
            // The shortest digits that tell an `f32` apart, if it is one.
            &Self::Float(number) if f64::from(number as f32) == number => write!(f, "{:?}", number as f32),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Array { shape, elements } if f.alternate() && elements.len() > MOST_SHOWN => {
                write!(f, "an array of shape {shape:?}")
            }
            Self::Array { shape, elements } => write_rows(f, shape, elements),
        }
    }
}

macro_rules! from_numbers {
    ($variant:ident: $($ty:ty)*) => {$(
        impl From<$ty> for Datum {
            fn from(number: $ty) -> Self {
                Self::$variant(number.into())
            }
        }
    )*};
}

from_numbers!(Int: bool i8 i16 i32 i64 u8 u16 u32 u64);
from_numbers!(Float: f32 f64);

/// It fills an array of any static shape that has as many elements.
impl<T: Copy + Into<Datum>> From<&[T]> for Datum {
    fn from(numbers: &[T]) -> Self {
        Self::list(numbers.iter().map(|&number| number.into()).collect())
    }
}
