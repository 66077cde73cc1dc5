//! Replacing attributes wherever they stand on ops, however deep inside other attributes.

use passlab_ir::{Attr, AttrKind, Body, NamedAttr, Op, RuleKind};
use rustc_hash::FxHashMap;

/// Replaces each attribute for which `replacement` has another. Of the bodies inside, it goes into those that `enters`
/// accepts, and copies only those that change.
pub fn rewrite_attributes(
    body: &mut Body,
    step: &'static str,
    enters: &dyn Fn(Op<'_>) -> bool,
    replacement: &dyn Fn(Attr) -> Option<Attr>,
) {
    Rewrite { step, enters, replacement, known: FxHashMap::default() }.body(body);
}

struct Rewrite<'a> {
    step: &'static str,
    enters: &'a dyn Fn(Op<'_>) -> bool,
    replacement: &'a dyn Fn(Attr) -> Option<Attr>,
    /// Debug information shares its parts heavily.
    known: FxHashMap<Attr, Attr>,
}

impl Rewrite<'_> {
    fn body(&mut self, body: &mut Body) {
        for id in body.root().walk().map(Op::id).collect::<Vec<_>>() {
            let op = body.op(id);
            if !op.is_stub() {
                for NamedAttr { name, value } in self.changes(op) {
                    body.begin_rule(RuleKind::Step, self.step, id);
                    body.set_attr(id, &name, Some(value));
                }
            } else if (self.enters)(op) && op.contents().walk_deep().any(|inner| !self.changes(inner).is_empty()) {
                self.body(body.enter(id).0);
            }
        }
    }

    fn changes(&mut self, op: Op<'_>) -> Vec<NamedAttr> {
        let all = op.properties().chain(op.attributes().iter().map(|entry| (entry.name.as_str(), entry.value)));
        all.filter_map(|(name, old)| {
            Some(self.attr(old)).filter(|&new| new != old).map(|new| NamedAttr::new(name, new))
        })
        .collect()
    }

    fn attr(&mut self, old: Attr) -> Attr {
        if let Some(new) = self.known.get(&old).copied().or_else(|| (self.replacement)(old)) {
            return new;
        }
        let new = match old.kind() {
            AttrKind::Array(elements) => Attr::array(&self.list(elements)),
            AttrKind::Dictionary(entries) => {
                Attr::dictionary(entries.iter().map(|&entry| NamedAttr { value: self.attr(entry.value), ..entry }))
            }
            AttrKind::Dialect { def, parameters, ty } => {
                Attr::new(AttrKind::Dialect { def, parameters: &self.list(parameters), ty })
            }
            _ => return old,
        };
        self.known.insert(old, new);
        new
    }

    fn list(&mut self, old: &[Attr]) -> Vec<Attr> {
        old.iter().map(|&attr| self.attr(attr)).collect()
    }
}
