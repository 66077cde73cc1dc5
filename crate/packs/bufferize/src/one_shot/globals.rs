//! The `memref.global` ops that hold a module's constant tensors.

use passlab_core::memref::Global;
use passlab_ir::{Attr, Body, Location, Name, Op, OpId, Position, Region, Rewriter, RuleKind, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::departures::CONSTANT_IN_VARIABLE;

struct Request {
    name: Name,
    value: Attr,
    ty: Type,
    location: Location,
}

/// Functions ask for globals while they are rewritten, and the module gets them afterwards.
pub struct Globals {
    alignment: Option<Attr>,
    by_contents: FxHashMap<(Attr, Type), Name>,
    /// The globals that may be written to, by the value that they start with.
    variables: FxHashMap<(Attr, Type), Name>,
    names: FxHashSet<Name>,
    /// The next number to try on a name that is taken. All names share it.
    suffix: usize,
    requests: Vec<Request>,
}

impl Globals {
    pub fn of(module: Op<'_>, alignment: Option<Attr>) -> Self {
        let members = || module.regions().flat_map(Region::ops);
        let mut by_contents = FxHashMap::default();
        let mut variables = FxHashMap::default();
        for global in members().filter_map(Op::cast::<Global>).filter(|it| it.attr("alignment") == alignment) {
            let table = if global.is_constant().is_some() { &mut by_contents } else { &mut variables };
            if let Some(value) = global.initial_value() {
                table.entry((value, global.ty())).or_insert(global.sym_name());
            }
        }
        let names = members().filter_map(Op::symbol_name).collect();
        Self { alignment, by_contents, variables, names, suffix: 0, requests: Vec::new() }
    }

    /// The name of a global of this type that holds the value of a constant op.
    pub fn holding(&mut self, constant: Op<'_>, value: Attr, ty: Type) -> Name {
        if let Some(&name) = self.by_contents.get(&(value, ty)) {
            return name;
        }
        if self.variables.contains_key(&(value, ty)) {
            constant.depart(&CONSTANT_IN_VARIABLE);
        }
        let sizes: Vec<_> = ty.shape().unwrap_or_default().iter().map(i64::to_string).collect();
        let name = self.unused_name(format!("__constant_{}x{}", sizes.join("x"), ty.element_or_self()));
        self.by_contents.insert((value, ty), name);
        self.requests.push(Request { name, value, ty, location: constant.location() });
        name
    }

    fn unused_name(&mut self, stem: String) -> Name {
        let mut name = Name::new(&stem);
        while !self.names.insert(name) {
            name = Name::new(&format!("{stem}_{}", self.suffix));
            self.suffix += 1;
        }
        name
    }

    /// Puts each new global at the start of the module, so that the last comes first.
    pub fn declare_in(self, body: &mut Body, module: OpId) {
        let Some(block) = body.op(module).regions().find_map(Region::entry).map(|block| block.id()) else { return };
        for Request { name, value, ty, location } in self.requests {
            body.begin_rule(RuleKind::Step, "declare constant", module);
            let mut rewriter = Rewriter::new(body);
            rewriter.go_to(Position::Start(block)).set_location(location);
            Global::builder(&mut rewriter)
                .sym_name(name)
                .sym_visibility(Name::new("private"))
                .ty(ty)
                .initial_value(value)
                .is_constant(())
                .alignment(self.alignment.and_then(Attr::as_i64))
                .create();
        }
    }
}
