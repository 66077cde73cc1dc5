//! A pass's own account of why it made an op.

use crate::{Body, OpId};

/// An op, as it was when the pass began, that has a part in the reason for another.
#[derive(Clone, Debug)]
pub struct Witness {
    /// One word, such as `write`.
    pub role: &'static str,
    pub op: OpId,
    /// What it does, as the rest of a sentence that starts with its name.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub op: OpId,
    pub summary: &'static str,
    pub witnesses: Vec<Witness>,
}

impl Body {
    /// Adds to the journal, if one is kept.
    pub fn explain(&mut self, explanation: Explanation) {
        if let Some(journal) = &mut self.journal {
            journal.explanations.push(explanation);
        }
    }
}
