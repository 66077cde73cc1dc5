//! The versions of a module that the dumps of a log show.

use passlab_ir::{Context, Module, Source, Traits, verify};
use passlab_syntax::{ParseOptions, parse_with};

/// The whole module, as of the latest dump. A dump of one function replaces the function of that name.
pub struct Dumps {
    module: Module,
}

impl Dumps {
    pub fn new(input: Module) -> Self {
        Self { module: input }
    }

    /// Takes the text of one dump, without its header. Gives the module with it, or why there is none.
    pub fn apply(&mut self, context: &Context, text: &str) -> Result<&Module, String> {
        let first =
            |errors: Vec<passlab_ir::Diagnostic>| errors.first().map(|error| error.message.clone()).unwrap_or_default();
        let options = ParseOptions { no_implicit_module: true, ..ParseOptions::default() };
        let dump = parse_with(context, Source::new("-", text).into(), options).map_err(first)?;
        if dump.op().has(Traits::SYMBOL_TABLE) {
            self.module = dump;
        } else {
            let name = dump.op().symbol_name().ok_or("the dump is of neither a module nor a function")?;
            let stub = self.module.body.nested_bodies().find(|(_, old)| old.root().symbol_name() == Some(name));
            let (stub, _) = stub.ok_or_else(|| format!("the dump is of @{name}, which the module before it lacks"))?;
            let body = self.module.body_mut();
            let new = body.adopt(dump.body);
            body.place_op(new, passlab_ir::Position::Before(stub));
            body.erase_op(stub);
        }
        verify(context, self.module.op()).map_err(first)?;
        Ok(&self.module)
    }
}
