//! Rules that tie an op's types together, and working out result types from them.

use crate::{Arity, Attr, Body, Op, OpState, Traits, Type, Types, group_range};

/// A name is that of an operand, a result or a typed property. A rule about an absent one holds.
#[derive(Clone, Copy)]
pub enum TypeRule {
    Same(&'static [&'static str]),
    /// The type of `to` follows from that of `from`. The description ends "failed to verify that …".
    Derived {
        from: &'static str,
        to: &'static str,
        derive: fn(Type) -> Option<Type>,
        description: &'static str,
    },
    /// Any other condition, checked with the rules but of no help in working out a type.
    Holds {
        check: fn(Op<'_>) -> bool,
        description: &'static str,
    },
}

impl TypeRule {
    /// The type that this rule gives `name`, from those that `known` gives for other names.
    pub fn type_of(&self, name: &str, known: &dyn Fn(&str) -> Option<Type>) -> Option<Type> {
        match *self {
            Self::Same(names) if names.contains(&name) => names.iter().find_map(|other| known(other)),
            Self::Derived { from, to, derive, .. } if to == name => derive(known(from)?),
            _ => None,
        }
    }
}

impl OpState {
    /// The result types, if the definition tells them from the operands and properties. `body` holds the operands.
    pub fn infer_results(&self, body: &Body) -> Option<Types> {
        if let Some(infer) = self.def.infer {
            return infer(body, self);
        }
        let known = |name: &str| self.type_named(body, name);
        let inferred = self.def.results.iter().map(|result| match result.constraint.exact {
            _ if result.arity != Arity::One => None,
            Some(exact) => Some(exact.get()),
            None if self.def.traits.contains(Traits::SAME_OPERANDS_AND_RESULT_TYPE) => {
                Some(body.value(*self.operands.first()?).ty())
            }
            None => self.def.types.iter().find_map(|rule| rule.type_of(result.name, &known)),
        });
        inferred.collect()
    }

    fn type_named(&self, body: &Body, name: &str) -> Option<Type> {
        let Some(group) = self.def.operand_index(name) else { return self.get(name).and_then(Attr::ty) };
        let mut range = match self.def.operand_segments_slot() {
            Some(slot) => {
                let sizes = self.properties[slot]?.as_int_array(Type::I32)?;
                let start = sizes.get(..group)?.iter().sum::<i64>();
                start as usize..(start + sizes.get(group)?) as usize
            }
            None => group_range(self.def.operands, group, self.operands.len()),
        };
        Some(body.value(*self.operands.get(range.next()?)?).ty())
    }
}
