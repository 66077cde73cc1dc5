//! What an op does to memory, and whether it may run where it did not.

use smallvec::SmallVec;

use crate::{Op, Traits, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Read,
    Write,
    Allocate,
    Free,
}

/// An effect that every op of a kind has, on each value of a named operand or result, or on any memory.
pub struct EffectDef {
    pub kind: EffectKind,
    pub on: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect<'a> {
    pub kind: EffectKind,
    pub on: Option<Value<'a>>,
}

pub type Effects<'a> = SmallVec<[Effect<'a>; 2]>;

impl<'a> Op<'a> {
    /// The effects that this op declares, without those of the ops inside it. `None` if it declares nothing.
    pub fn effects(self) -> Option<Effects<'a>> {
        if let Some(effects_of) = self.def().effects_of {
            return effects_of(self);
        }
        let mut effects = Effects::new();
        for &EffectDef { kind, on } in self.def().effects {
            match on.and_then(|name| self.values_named(name)) {
                Some(values) => effects.extend(values.map(|value| Effect { kind, on: Some(value) })),
                None => effects.push(Effect { kind, on: None }),
            }
        }
        (self.has(Traits::NO_MEMORY_EFFECT) || !self.def().effects.is_empty()).then_some(effects)
    }

    /// Whether the effects are known, those of the ops inside too, and `accepts` takes each op's.
    pub fn all_effects(self, accepts: &mut dyn FnMut(Op<'a>, &[Effect<'a>]) -> bool) -> bool {
        let mut walk = self.walk_deep();
        while let Some(op) = walk.next() {
            let is_recursive = op.has(Traits::RECURSIVE_EFFECTS);
            if !op.effects().map_or(is_recursive, |effects| accepts(op, &effects)) {
                return false;
            }
            if !is_recursive {
                walk.skip_regions();
            }
        }
        true
    }

    #[inline]
    fn has_no_effect_by_trait(self) -> bool {
        self.has(Traits::NO_MEMORY_EFFECT) && !self.has(Traits::RECURSIVE_EFFECTS)
    }

    #[inline]
    pub fn is_effect_free(self) -> bool {
        self.has_no_effect_by_trait() || self.all_effects(&mut |_, effects| effects.is_empty())
    }

    /// Whether the op has an effect of this kind, or could have.
    pub fn might_have_effect(self, kind: EffectKind) -> bool {
        !self.has_no_effect_by_trait()
            && !self.all_effects(&mut |_, effects| effects.iter().all(|effect| effect.kind != kind))
    }

    pub fn is_speculatable(self) -> bool {
        let mut walk = self.walk_deep();
        while let Some(op) = walk.next() {
            let is_recursive = op.has(Traits::RECURSIVELY_SPECULATABLE);
            if !op.def().speculatable.map_or(is_recursive || op.has(Traits::SPECULATABLE), |check| check(op)) {
                return false;
            }
            if !is_recursive {
                walk.skip_regions();
            }
        }
        true
    }

    pub fn is_pure(self) -> bool {
        self.is_effect_free() && self.is_speculatable()
    }

    /// Whether the op could go if its results had no use: it only reads, or touches what it allocates itself.
    #[inline]
    pub fn is_removable(self) -> bool {
        !self.might_have(Traits::TERMINATOR)
            && !self.has(Traits::SYMBOL)
            && (self.has_no_effect_by_trait() || self.has_only_unobservable_effects())
    }

    fn has_only_unobservable_effects(self) -> bool {
        let is_store = self.results().is_empty() && self.def().effects.iter().any(|it| it.kind == EffectKind::Write);
        !(is_store && self.def().effects_of.is_none()) && self.all_effects(&mut are_unobservable)
    }

    #[inline]
    pub fn is_trivially_dead(self) -> bool {
        self.is_unused() && self.is_removable()
    }
}

fn are_unobservable(op: Op<'_>, effects: &[Effect<'_>]) -> bool {
    let is_own = |value: Value<'_>| {
        value.defining_op() == Some(op) && effects.contains(&Effect { kind: EffectKind::Allocate, on: Some(value) })
    };
    effects.iter().all(|effect| effect.kind == EffectKind::Read || effect.on.is_some_and(is_own))
}
