//! The kernel's extension points, used from outside.

use std::sync::atomic::{AtomicUsize, Ordering};

use passlab::dialects::arith::{self, AddI, CmpI, IntPredicate, MulI, SubI};
use passlab::dialects::builtin::UnrealizedCast;
use passlab::dialects::func::Func;
use passlab::dialects::scf::For;
use passlab::ir::text::AttrParser;
use passlab::ir::{
    Arity, Attr, Body, Dialect, ModuleEditor, Name, Op, OpId, OpState, PatternWith, Reason, Rewriter, SymbolIndex,
    Type, TypeConstraint, TypeDef, Types, ValueDef, require,
};
use passlab::rewrite::conversion::{Conversion, Converted, Converter, Legality, Mode, TypeConverter};
use passlab::rewrite::{GreedyOptions, apply_greedily};
use passlab::{Module, print};
use std::sync::OnceLock;

const SUM: &str = "func.func @f(%x: i32, %y: i32) -> i32 { %z = arith.addi %x, %y : i32  return %z : i32 }";

fn parse(text: &str) -> Module {
    passlab::parse(&passlab::registry().context, text).unwrap()
}

/// The body of the module's first function, and the first op in it.
fn first_op(module: &mut Module) -> (&mut Body, OpId) {
    let function = module.op().region(0).ops().next().unwrap().id();
    let (body, root) = module.body_mut().enter(function);
    let op = body.op(root).region(0).ops().next().unwrap().id();
    (body, op)
}

#[test]
fn setters_come_in_any_order() {
    let mut module = parse(SUM);
    let (body, add) = first_op(&mut module);
    let [x, y] = [0, 1].map(|index| body.op(add).operand(index).id());
    let mut rewriter = Rewriter::new(body);
    let compare = CmpI::builder(rewriter.at(add)).rhs(x).predicate(IntPredicate::Eq).lhs(y).create();
    rewriter.set_property(compare, CmpI::key().predicate(), IntPredicate::Ult);
    let for_op = For::builder(&mut rewriter).inits(&[y, y]).step(y).lower_bound(x).upper_bound(x).create();
    assert_eq!(*rewriter.op(for_op).operands().ids(), [x, x, y, y, y]);
    rewriter.erase_op(for_op);
    assert!(print(&module).contains("arith.cmpi ult, %arg1, %arg0 : i32"));
}

#[test]
fn the_first_model_that_is_attached_stays() {
    struct Cost(u32);
    MulI.attach(&Cost(3));
    MulI.attach(&Cost(4));
    assert_eq!(MulI.interface::<Cost>().map(|cost| cost.0), Some(3));
    assert!(AddI.interface::<Cost>().is_none());
}

#[test]
fn a_pattern_holds_state_and_says_why_it_declines() {
    let tries = AtomicUsize::new(0);
    let wanted_width = 8;
    let apply = |rewriter: &mut Rewriter<'_>, op: OpId| {
        tries.fetch_add(1, Ordering::Relaxed);
        require!(rewriter.op(op).result(0).ty().width() == Some(wanted_width), "the width is another");
        None
    };
    let patterns = vec![PatternWith::with_state("OfWidth", &apply).rooted_at(&AddI)];
    let mut module = parse(SUM);
    let (body, add) = first_op(&mut module);
    body.start_journal(passlab::ir::JournalOptions { attempts: true, snapshot_before: None });
    apply_greedily(body, body.root().id(), &patterns, &GreedyOptions::default());

    assert_eq!(tries.into_inner(), 1);
    let journals = body.take_journals();
    let reasons: Vec<_> = journals[0].attempts().iter().filter_map(|attempt| attempt.reason).collect();
    assert!(reasons.contains(&Reason::Stated("the width is another")));
    assert!(reasons.contains(&Reason::NotDefinedBy(body.op(add).operand(1).id(), Some(&SubI))), "{reasons:?}");
}

fn declaration(name: Name) -> OpState {
    OpState::new(&Func)
        .with(Func::key().sym_name(), name)
        .with(Func::key().sym_visibility(), Name::new("private"))
        .with(Func::key().function_type(), Type::function(&[], &[]))
}

#[test]
fn the_editor_gives_the_first_free_name() {
    let mut module = parse("func.func private @f()\nfunc.func private @f_1()");
    let mut index = SymbolIndex::default();
    let mut editor = ModuleEditor::new(module.body_mut(), &mut index);
    let names = [(); 3].map(|()| {
        let name = editor.unused_name(Name::new("f"));
        editor.add(declaration(name), editor.top().unwrap());
        name.as_str()
    });
    assert_eq!(names, ["f_0", "f_2", "f_3"]);
    assert_eq!(editor.find(Name::new("f_2")).and_then(Op::symbol_name), Some(Name::new("f_2")));
}

struct SameTypes;

impl TypeConverter for SameTypes {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([ty][..].into())
    }
}

fn conversion_of_sums(pattern: fn(&mut Converter<'_, SameTypes>, OpId) -> Option<Converted>) -> Conversion<SameTypes> {
    let mut conversion = Conversion::new(SameTypes, &UnrealizedCast);
    conversion.target.op(&MulI, Legality::Illegal);
    conversion.add(&AddI, "Rule", pattern);
    conversion
}

#[test]
fn a_pattern_with_an_illegal_result_is_taken_back_with_its_symbols() {
    let conversion = conversion_of_sums(|converter, op| {
        let mut module = converter.module()?;
        module.add(declaration(Name::new("runtime")), module.top()?);
        let operands = converter.operands(op)?;
        Some(MulI::builder(converter).lhs(operands[0]).rhs(operands[1]).create_value().into())
    });
    let mut module = parse(SUM);
    assert_eq!(conversion.apply(module.body_mut(), Mode::Partial).unwrap(), 0);
    assert_eq!(print(&module), print(&parse(SUM)));
}

#[test]
fn a_pattern_that_gives_up_after_a_change_fails_the_conversion() {
    let conversion = conversion_of_sums(|converter, op| {
        let one = arith::constant(converter, Attr::integer(Type::I32, 1));
        converter.set_operand(op, 0, one);
        None
    });
    let mut module = parse(SUM);
    let error = conversion.apply(module.body_mut(), Mode::Partial).unwrap_err();
    assert_eq!(error.message, "failed to legalize operation 'arith.addi': Rule gave up after it had changed the IR");
    assert_eq!(print(&module), print(&parse(SUM)));
}

/// What each op of the dialect below remembers of its description.
struct MostBits(u32);

#[test]
fn definitions_are_built_at_run_time() {
    let parse_tag = |parser: &mut dyn AttrParser| {
        let def = TAGS.get().unwrap().iter().find(|def| def.name == parser.definition_name()).unwrap();
        Ok(Type::dialect(def, &[]))
    };
    static TAGS: OnceLock<Vec<&TypeDef>> = OnceLock::new();
    let tag = |name| &*Box::leak(Box::new(TypeDef { name, parse: parse_tag, print: |_, _| {}, alias: "" }));
    let types = TAGS.get_or_init(|| vec![tag("made.red"), tag("made.green")]);
    let dialect = &*Box::leak(Box::new(Dialect { types, ..Dialect::named("made") }));
    for bits in [8, 16] {
        let accepts = Box::leak(Box::new(move |ty: Type| ty.width().is_none_or(|width| width <= bits)));
        let constraint = TypeConstraint { description: "narrow", accepts, container: None, exact: None };
        let result = ValueDef { name: "result", constraint: Box::leak(Box::new(constraint)), arity: Arity::One };
        let def = dialect.define_op(&format!("made.fit{bits}"), |def| {
            def.results = vec![result].leak();
            def.format = "attr-dict `:` type($result)";
        });
        def.attach(Box::leak(Box::new(MostBits(bits))));
    }
    let mut context = passlab::registry().context;
    context.register(dialect);

    let module = passlab::parse(&context, "%0 = made.fit16 : i16\n%1 = made.fit8 : !made.green").unwrap();
    assert_eq!(print(&module), "module {\n  %0 = made.fit16 : i16\n  %1 = made.fit8 : !made.green\n}\n");
    let states: Vec<_> = module.op().walk().filter_map(|op| Some(op.interface::<MostBits>()?.0)).collect();
    assert_eq!(states, [16, 8]);
    let error = passlab::parse(&context, "%0 = made.fit8 : i16").err().unwrap().to_string();
    assert!(error.contains("'made.fit8' op result #0 must be narrow, but got 'i16'"), "{error}");
}
