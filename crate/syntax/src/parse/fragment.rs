//! A few ops as documentation quotes them: outside any function, and with values that nothing defines.

use passlab_ir::{Context, Op, Source, Span, Traits, Type, Value};

use super::lexer::Kind;
use super::{Parsed, Parser};

/// What a function around the ops needs. Names are given with their `%`.
pub struct Fragment {
    /// Where each op is that belongs in the function. Aliases and ops that define a symbol do not.
    pub ops: Vec<Span>,
    /// The values that nothing defines, in the order of their first use.
    pub arguments: Vec<(String, Type)>,
    /// The results that nothing uses.
    pub unused: Vec<(String, Type)>,
    /// The name of the last op and the types of its operands, if it is a terminator.
    pub terminator: Option<(&'static str, Vec<Type>)>,
}

/// `None` unless the text parses, and arguments could stand for all that it leaves undefined. The ops of
/// `default_dialect` may go without their prefix.
pub fn parse_fragment(context: &Context, text: &str, default_dialect: &'static str) -> Option<Fragment> {
    let source = Source::new("-", text);
    let mut parser = Parser::new(context, &source, 0..text.len());
    parser.current.default_dialect = default_dialect;
    parser.foreign.is_in_fragment = true;
    let _constants = passlab_ir::ConstantsInUse::begin();
    parser.fragment().ok()?
}

impl Parser<'_> {
    fn fragment(&mut self) -> Parsed<Option<Fragment>> {
        let block = self.frame.body.create_block();
        while !self.is_at(Kind::End) {
            self.top_level_item(block)?;
        }
        self.check_labels()?;
        let Some(arguments) = self.undefined_values() else { return Ok(None) };
        let is_inside = |op: &Op<'_>| !op.is_stub() && op.symbol_name().is_none();
        let ops: Vec<_> = self.frame.body.block(block).ops().filter(is_inside).collect();
        let terminator = ops.last().filter(|op| op.has(Traits::TERMINATOR));
        Ok(Some(Fragment {
            arguments,
            unused: ops.iter().flat_map(|&op| self.unused_results(op)).collect(),
            terminator: terminator.map(|op| (op.def().name, op.operands().map(Value::ty).collect())),
            ops: ops.iter().map(|op| op.span()).collect(),
        }))
    }

    /// The op's named results that nothing uses, as a use would spell them.
    fn unused_results(&self, op: Op<'_>) -> Vec<(String, Type)> {
        let results: Vec<_> = op.results().collect();
        let mut unused = Vec::new();
        for group in results.chunk_by(|one, next| one.name().start == next.name().start) {
            let name = &self.text[group[0].name().range()];
            for (number, result) in group.iter().enumerate().filter(|(_, it)| it.is_unused() && !name.is_empty()) {
                unused.push((if group.len() > 1 { format!("{name}#{number}") } else { name.into() }, result.ty()));
            }
        }
        unused
    }
}
