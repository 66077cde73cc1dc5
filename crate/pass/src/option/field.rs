//! The Rust types that a field of a pass can have.

use super::{OptionType, OptionValue};
use crate::Pipeline;

/// A type that can be an option in [`pass!`](crate::pass): an integer, `f64`, `bool`, `String`, a
/// [`Pipeline`], an [`option_enum!`](crate::option_enum), or a `Vec` or an `Option` of one of those.
pub trait OptionField: Sized {
    /// How a default is written in the declaration.
    type Literal;
    const LIST: bool = false;

    fn option_type() -> OptionType;
    fn literal(literal: Self::Literal) -> OptionValue;
    fn from_value(value: &OptionValue) -> Option<Self>;

    /// What the field holds when the option is unset. Without that or a default, the option is required.
    fn unset() -> Option<Self> {
        None
    }
}

macro_rules! integer_fields {
    ($($ty:ty)*) => {$(
        impl OptionField for $ty {
            type Literal = Self;

            fn option_type() -> OptionType {
                OptionType::Integer { min: Self::MIN.into(), max: Self::MAX.into() }
            }

            fn literal(literal: Self) -> OptionValue {
                OptionValue::Integer(literal.into())
            }

            fn from_value(value: &OptionValue) -> Option<Self> {
                let OptionValue::Integer(value) = *value else { return None };
                value.try_into().ok()
            }
        }
    )*};
}

integer_fields!(i32 i64 u32 u64);

impl OptionField for f64 {
    type Literal = Self;

    fn option_type() -> OptionType {
        OptionType::Float
    }

    fn literal(literal: Self) -> OptionValue {
        OptionValue::Float(literal)
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let OptionValue::Float(value) = *value else { return None };
        Some(value)
    }
}

impl OptionField for bool {
    type Literal = Self;

    fn option_type() -> OptionType {
        OptionType::Bool
    }

    fn literal(literal: Self) -> OptionValue {
        OptionValue::Bool(literal)
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let OptionValue::Bool(value) = *value else { return None };
        Some(value)
    }
}

impl OptionField for String {
    type Literal = &'static str;

    fn option_type() -> OptionType {
        OptionType::String
    }

    fn literal(literal: &str) -> OptionValue {
        OptionValue::String(literal.into())
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let OptionValue::String(value) = value else { return None };
        Some(value.clone())
    }
}

impl OptionField for Pipeline {
    type Literal = &'static str;

    fn option_type() -> OptionType {
        OptionType::Pipeline
    }

    fn literal(literal: &str) -> OptionValue {
        OptionValue::String(literal.into())
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let OptionValue::Pipeline { pipeline, .. } = value else { return None };
        Some(pipeline.clone())
    }
}

impl<T: OptionField> OptionField for Vec<T> {
    type Literal = Vec<T::Literal>;
    const LIST: bool = true;

    fn option_type() -> OptionType {
        T::option_type()
    }

    fn literal(literal: Self::Literal) -> OptionValue {
        OptionValue::List(literal.into_iter().map(T::literal).collect())
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let OptionValue::List(elements) = value else { return None };
        elements.iter().map(T::from_value).collect()
    }

    fn unset() -> Option<Self> {
        Some(Vec::new())
    }
}

impl<T: OptionField> OptionField for Option<T> {
    type Literal = T::Literal;
    const LIST: bool = T::LIST;

    fn option_type() -> OptionType {
        T::option_type()
    }

    fn literal(literal: Self::Literal) -> OptionValue {
        T::literal(literal)
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        T::from_value(value).map(Some)
    }

    fn unset() -> Option<Self> {
        Some(None)
    }
}
