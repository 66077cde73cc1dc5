//! What comments declare about foreign ops, as in `// passlab: pure hw.constant, comb.*`.

use passlab_ir::Traits;
use rustc_hash::FxHashMap;

use super::Reading;
use crate::parse::{Parsed, Parser};

const OPENING: &str = "// passlab:";
const SHIPPED: &str = include_str!("stablehlo.txt");

const KINDS: [(&str, Traits); 4] = [
    ("pure", Traits::PURE),
    ("constant", Traits::PURE),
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
            traits |=
                known.ok_or_else(|| (at, format!("'{kind}' is none of pure, constant, commutative and terminator")))?.1;
        }
        if traits.is_empty() || names.is_empty() {
            return Err((at, "expected facts and then ops, as in 'pure hw.constant, comb.*'".into()));
        }
        names.into_iter().for_each(|name| *facts.entry(name).or_insert(Traits::empty()) |= traits);
    }
    Ok(())
}

impl Parser<'_> {
    pub(super) fn declared_traits(&mut self, op: &Reading) -> Parsed<Traits> {
        if self.foreign.facts.is_none() {
            let mut facts = Facts::default();
            read(SHIPPED, &mut facts).expect("the shipped facts are well formed");
            read(&self.text[self.start..], &mut facts).map_err(|(at, why)| self.fail_at(self.start + at, &why))?;
            self.foreign.facts = Some(facts);
        }
        let about = |name: &str| {
            self.foreign.facts.as_ref().and_then(|facts| facts.get(name)).copied().unwrap_or(Traits::empty())
        };
        let mut traits = about(op.name) | about(&format!("{}.*", op.state.def.dialect_name()));
        // An op without results is there for its effect, or to end its block.
        if !op.has_results && !traits.contains(Traits::TERMINATOR) {
            traits.remove(Traits::PURE);
        }
        if traits.contains(Traits::PURE) && !op.state.regions.is_empty() {
            traits = (traits - Traits::PURE) | Traits::RECURSIVE_EFFECTS;
        }
        // Dynamic sizes that do not agree may be undefined, and so must not be tried early.
        if op.has_dynamic_sizes {
            traits.remove(Traits::SPECULATABLE);
        }
        // The text may spell the operands' types in order.
        let mut types = op.state.operands.iter().map(|&operand| self.frame.body.value(operand).ty());
        if types.next().is_none_or(|first| first == super::unknown_type() || types.any(|ty| ty != first)) {
            traits.remove(Traits::COMMUTATIVE);
        }
        Ok(traits)
    }
}
