//! Guesses at the types of a foreign op's values, from its text.

use passlab_ir::{Type, Types};

use super::{Reading, unknown_type};
use crate::parse::lexer::Kind;
use crate::parse::{Parsed, Parser};

impl Parser<'_> {
    /// That of a name which has just been taken, from a `: type` after it.
    pub(super) fn guess_argument(&mut self) -> Type {
        let written = self.is_at(Kind::Colon).then(|| {
            self.tried(|this| {
                this.advance();
                this.any_type()
            })
        });
        written.flatten().map_or_else(unknown_type, |(ty, _)| ty)
    }

    /// The types after the op's last `->`, or else after its last `:`, if there are as many as it has results.
    pub(super) fn guess_results(&mut self, op: &Reading, count: usize) -> Types {
        let at = op.types_at[1].or(op.types_at[0]).filter(|_| count > 0);
        let written = at.and_then(|at| self.tried(|this| this.types_from(at))).map(|(types, _)| types);
        written.filter(|types| types.len() == count).unwrap_or_else(|| Types::from_elem(unknown_type(), count))
    }

    fn types_from(&mut self, at: usize) -> Parsed<Types> {
        self.resume_at(at);
        self.take_if(Kind::LeftParen);
        let mut types = Types::new();
        self.separated(&mut |this| this.any_type().map(|ty| types.push(ty)))?;
        // `: i32 to f32` names the result last.
        if self.take_word("to") {
            types = Types::from_elem(self.any_type()?, 1);
        }
        Ok(types)
    }
}
