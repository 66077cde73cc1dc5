//! What comments declare about foreign ops, as in `// passlab: pure hw.constant, comb.*`.

use passlab_ir::{Name, OpDef, OpState, Traits};
use rustc_hash::FxHashMap;

use crate::parse::{Parsed, Parser};

const OPENING: &str = "// passlab:";
const SHIPPED: &str = include_str!("stablehlo.txt");

const KINDS: [(&str, Traits); 5] = [
    ("pure", Traits::PURE),
    ("effectless", Traits::NO_MEMORY_EFFECT),
    ("constant", Traits::PURE.union(Traits::CONSTANT_LIKE)),
    ("commutative", Traits::COMMUTATIVE),
    ("terminator", Traits::TERMINATOR),
];

/// The traits of each op, and of each `dialect.*`.
pub(super) type Facts<'s> = FxHashMap<&'s str, Traits>;

/// Adds the facts in a text. A mistake comes with its offset.
fn read<'s>(text: &'s str, facts: &mut Facts<'s>) -> Result<(), (usize, String)> {
    for (at, _) in text.match_indices(OPENING) {
        let line = text[at + OPENING.len()..].lines().next().unwrap_or_default();
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let (names, kinds): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('.'));
        let mut traits = Traits::empty();
        for kind in kinds {
            let known = KINDS.iter().find(|(name, _)| *name == kind);
            traits |= known
                .ok_or_else(|| {
                    (at, format!("'{kind}' is none of pure, effectless, constant, commutative and terminator"))
                })?
                .1;
        }
        if traits.is_empty() || names.is_empty() {
            return Err((at, "expected facts and then ops, as in 'pure hw.constant, comb.*'".into()));
        }
        names.into_iter().for_each(|name| *facts.entry(name).or_insert(Traits::empty()) |= traits);
    }
    Ok(())
}

impl Parser<'_> {
    /// Gives an unregistered op in the generic form the traits that it would have in its custom one.
    #[inline(never)]
    pub(in crate::parse) fn apply_facts(&mut self, state: &mut OpState) -> Parsed {
        let operands = state.operands.iter().map(|&operand| self.frame.body.value(operand).ty());
        let mut types = operands.chain(state.result_types.iter().copied());
        let has_dynamic_sizes = types.any(|ty| ty.is_shaped() && !ty.has_static_shape());
        let traits = self.declared_traits(state, has_dynamic_sizes)?;
        if !traits.is_empty() {
            state.def = OpDef::unregistered_with(Name::new(state.def.name), traits);
        }
        Ok(())
    }

    pub(super) fn declared_traits(&mut self, state: &OpState, has_dynamic_sizes: bool) -> Parsed<Traits> {
        self.ties += 1;
        if self.foreign.facts.is_none() {
            let (text, start) = self.foreign.chunk.unwrap_or((self.text, self.start));
            let mut facts = Facts::default();
            read(SHIPPED, &mut facts).expect("the shipped facts are well formed");
            // A scout's text ends early, and its errors are never shown.
            let place = |at: usize| (start + at).clamp(self.start, self.text.len());
            read(&text[start..], &mut facts).map_err(|(at, why)| self.fail_at(place(at), &why))?;
            self.foreign.facts = Some(facts);
        }
        let about = |name: &str| {
            self.foreign.facts.as_ref().and_then(|facts| facts.get(name)).copied().unwrap_or(Traits::empty())
        };
        let mut traits = about(state.def.name) | about(&format!("{}.*", state.def.dialect_name()));
        if state.result_types.len() != 1 || !state.operands.is_empty() || !state.regions.is_empty() {
            traits.remove(Traits::CONSTANT_LIKE);
        }
        // An op without results is there for its effect, or to end its block.
        if state.result_types.is_empty() && !traits.contains(Traits::TERMINATOR) {
            traits.remove(Traits::PURE);
        }
        if traits.contains(Traits::NO_MEMORY_EFFECT) && !state.regions.is_empty() {
            traits = (traits - Traits::PURE) | Traits::RECURSIVE_EFFECTS;
        }
        // Dynamic sizes that do not agree may be undefined, and so must not be tried early.
        if has_dynamic_sizes && !traits.contains(Traits::CONSTANT_LIKE) {
            traits.remove(Traits::SPECULATABLE);
        }
        // The text may spell the operands' types in order.
        let mut types = state.operands.iter().map(|&operand| self.frame.body.value(operand).ty());
        if types.next().is_none_or(|first| first == super::unknown_type() || types.any(|ty| ty != first)) {
            traits.remove(Traits::COMMUTATIVE);
        }
        Ok(traits)
    }
}
