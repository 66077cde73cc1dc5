//! Finding an op's definition by its name, and saying why there is none.

use passlab_ir::{Diagnostic, Name, OpDef};
use rustc_hash::FxHashMap;

use super::lexer::{self, Token};
use super::{Parsed, Parser, causes, with_cause};

/// The registered ops that the text has named so far, by their spelling.
pub(super) type KnownOps<'s> = FxHashMap<&'s str, &'static OpDef>;

impl Parser<'_> {
    /// The op that a bare word names.
    #[inline]
    pub(super) fn custom_op_named(&mut self, token: Token) -> Parsed<&'static OpDef> {
        let word = self.spelling_of(token);
        let default_dialect = self.current.default_dialect;
        // A name without its dialect may mean another op in another place.
        let holds_here = |def: &&OpDef| def.name.len() == word.len() || def.dialect_name() == default_dialect;
        if let Some(def) = self.known_ops.get(word).copied().filter(holds_here) {
            return Ok(def);
        }
        let name = if word.contains('.') { word.into() } else { format!("{default_dialect}.{word}") };
        let def = self
            .context
            .op(&name)
            .ok_or_else(|| with_cause(self.unknown_custom_op(token, &name), causes::unknown_op(self.context, word)))?;
        self.known_ops.insert(word, def);
        Ok(def)
    }

    #[cold]
    fn unknown_custom_op(&self, token: Token, name: &str) -> Diagnostic {
        let word = self.spelling_of(token);
        let dialect = name.split('.').next().unwrap_or(name);
        let tried = if word == name { String::new() } else { format!(" (tried '{name}' as well)") };
        if self.context.dialect(dialect).is_some() {
            return self.fail_at(token.start, &format_args!("custom op '{word}' is unknown{tried}"));
        }
        let mut available: Vec<_> = self.context.dialects().map(|dialect| dialect.name).collect();
        available.sort_unstable();
        self.fail_at(token.start, &format_args!("Dialect `{dialect}' not found for custom op '{word}' {tried}"))
            .with_note(self.locate(token.start), format_args!("Available dialects: {}", available.join(", ")))
    }

    /// The op that a string names. The string is taken already.
    pub(super) fn generic_op_named(&mut self, token: Token) -> Parsed<&'static OpDef> {
        let quoted = self.spelling_of(token);
        if let Some(def) = self.known_ops.get(quoted) {
            return Ok(def);
        }
        let name = Name::from_bytes(&lexer::unescape(quoted));
        let fail = |message: &dyn std::fmt::Display| Err(self.fail_at(token.start, message));
        let def = match self.context.op(&name) {
            Some(def) => def,
            None if name.is_empty() => return fail(&"empty operation name is invalid"),
            None if name.contains('\0') => return fail(&"null character not allowed in operation name"),
            None => OpDef::unregistered(name),
        };
        if !def.is_registered() {
            self.admit_unregistered(token, def)?;
        }
        self.known_ops.insert(quoted, def);
        Ok(def)
    }

    fn admit_unregistered(&self, token: Token, def: &OpDef) -> Parsed {
        let name = def.name;
        let dialect = def.dialect_name();
        if name.len() > dialect.len() + 1 && self.context.whole_dialect(dialect).is_some() {
            let message = format_args!(
                "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
            );
            Err(with_cause(self.fail_at(token.start, &message), causes::unknown_op(self.context, name)))
        } else if self.context.allow_unregistered || self.context.allow_unknown_syntax {
            Ok(())
        } else {
            Err(self.fail(
                &"operation being parsed with an unregistered dialect. If this is intended, please use \
                  -allow-unregistered-dialect with the MLIR tool used",
            ))
        }
    }
}
