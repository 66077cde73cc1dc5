//! Why a pass leaves a nest, in a form that the page can show.

use passlab_ir::{Body, Explanation, OpId, RuleKind, Witness, decline};

use super::Touch;

/// A reason, and the dependence behind it if there is one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Obstacle {
    pub why: &'static str,
    /// The op that runs first and the one that runs later, and whether each writes.
    pair: Option<[(OpId, bool); 2]>,
}

impl From<&'static str> for Obstacle {
    fn from(why: &'static str) -> Self {
        Self { why, pair: None }
    }
}

impl Obstacle {
    pub fn between(why: &'static str, pair: [&Touch<'_>; 2]) -> Self {
        Self { why, pair: Some(pair.map(|touch| (touch.op.id(), touch.writes))) }
    }

    /// Notes that a rule left a loop. `summary` is a sentence on what the dependence has kept from happening.
    pub fn report(self, body: &mut Body, rule: &'static str, op: OpId, summary: &'static str) {
        decline::<()>(self.why);
        note_refusal(body, rule, op);
        let Some(pair) = self.pair.filter(|_| body.keeps_journal()) else { return };
        let witnesses = pair.into_iter().zip(["an element", "that element later"]).map(|((op, writes), what)| {
            let role = if writes { "write" } else { "read" };
            Witness { role, op, text: format!("may {role} {what}") }
        });
        body.explain(Explanation { op, summary, witnesses: witnesses.collect() });
    }
}

/// Lists a rule among those that were tried on an op, with the reason that was last given for declining.
pub fn note_refusal(body: &mut Body, rule: &'static str, op: OpId) {
    body.note_declined(RuleKind::Pattern, rule, op);
}
