//! Why a fold or a pattern did not apply.
//!
//! A rule gives a plain `None`, so that `?` works in it. Its reason travels beside that, in a cell of the thread, from
//! which the journal takes it.

use std::cell::Cell;

use crate::{OpDef, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// What the rule said, through [`require!`](crate::require) or [`OrDecline`].
    Stated(&'static str),
    /// The value is not the result of this kind of op, or of the family that the rule asked for.
    NotDefinedBy(ValueId, Option<&'static OpDef>),
    NotConstant(ValueId),
    NotOneUse(ValueId),
}

thread_local! {
    static LAST: Cell<Option<Reason>> = const { Cell::new(None) };
}

impl Reason {
    #[inline(never)]
    pub(crate) fn set(reason: Option<Self>) {
        LAST.set(reason);
    }

    /// Like [`Reason::set`], with less to pass: there are thousands of calls.
    #[inline(never)]
    fn state(text: &'static str) {
        LAST.set(Some(Self::Stated(text)));
    }

    pub(crate) fn take() -> Option<Self> {
        LAST.take()
    }

    /// The reason as a clause. `name` says how a value of the op's body is spelled.
    pub fn describe(self, name: impl FnOnce(ValueId) -> String) -> String {
        match self {
            Self::Stated(text) => text.into(),
            Self::NotDefinedBy(value, Some(def)) => format!("{} is not the result of '{}'", name(value), def.name),
            Self::NotDefinedBy(value, None) => format!("{} is not the result of a suitable op", name(value)),
            Self::NotConstant(value) => format!("{} is not a constant", name(value)),
            Self::NotOneUse(value) => format!("{} does not have exactly one use", name(value)),
        }
    }
}

/// Gives `None`, with the reason why the rule does not apply. `Value::defined_by`, `Value::constant` and
/// `Value::has_one_use` give their own.
#[inline]
pub fn decline<T>(reason: &'static str) -> Option<T> {
    Reason::state(reason);
    None
}

pub trait OrDecline {
    /// The same option. If it is `None`, this is why the rule does not apply.
    #[must_use]
    fn or_decline(self, reason: &'static str) -> Self;
}

impl<T> OrDecline for Option<T> {
    #[inline]
    fn or_decline(self, reason: &'static str) -> Self {
        self.or_else(|| decline(reason))
    }
}

/// Leaves a fold or a pattern with `None` unless the condition holds. The reason says what is the case instead.
#[macro_export]
macro_rules! require {
    ($condition:expr, $reason:expr $(,)?) => {
        if $condition {
        } else {
            return $crate::decline($reason);
        }
    };
}
