//! Functions and calls.

use std::ops::Range;

use crate::{Attr, Body, Op, OpId, Type, Value};

/// The array that holds a dictionary for each argument of a function.
pub const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
/// The array that holds a dictionary for each result of a function.
pub const RESULT_ATTRIBUTES: &str = "res_attrs";

/// A symbol that can be called. Its first region is its body, which a declaration leaves empty.
pub struct Function {
    /// The types of the arguments and of the results.
    pub signature: fn(Op<'_>) -> (Vec<Type>, Vec<Type>),
    /// Changes the declared type alone.
    pub set_signature: fn(&mut Body, OpId, inputs: &[Type], results: &[Type]),
}

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    /// A symbol reference.
    Symbol(Attr),
    Value(Value<'a>),
}

pub struct Call {
    pub callee: fn(Op<'_>) -> Callee<'_>,
    /// Which of the op's operands become the callee's arguments.
    pub arguments: fn(Op<'_>) -> Range<usize>,
}

impl Op<'_> {
    /// The symbol reference of a direct call.
    pub fn called_symbol(self) -> Option<Attr> {
        match (self.interface::<Call>()?.callee)(self) {
            Callee::Symbol(reference) => Some(reference),
            Callee::Value(_) => None,
        }
    }
}
