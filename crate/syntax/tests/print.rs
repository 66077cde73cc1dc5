//! The ways of printing that no flag of the command line reaches.

use std::sync::Arc;

use passlab_ir::text::{OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::*;
use passlab_syntax::{ParseOptions, PrintOptions, Printer, parse_with};

static DIALECT: Dialect = Dialect { ops: &[OPS], ..Dialect::named("toy") };

ops! {
    OPS;

    /// An isolated op, which has a body of its own.
    Unit "toy.unit" {
        regions: [work: Any],
        traits: [ISOLATED_FROM_ABOVE, NO_TERMINATOR],
        parse: parse_unit,
        print: print_unit,
    }
}

fn parse_unit(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parser.region(&[]).map(|region| state.regions.push(region))
}

fn print_unit(printer: &mut dyn OpPrinter, unit: Unit<'_>) {
    printer.text(" ");
    printer.region(unit.work(), RegionParts::ALL);
}

fn parse(text: &str) -> Module {
    let mut context = Context::new(&[&DIALECT]);
    context.allow_unregistered = true;
    let options = ParseOptions { no_implicit_module: true, ..ParseOptions::default() };
    parse_with(&context, Arc::new(Source::new("test", text)), options).expect("the text is valid")
}

#[test]
fn ranges_cover_each_op_after_aliases_are_filled_in() {
    // Enough ops for the units to be printed in parallel.
    let unit = |index| {
        let op = format!("\"x.op\"() {{map = affine_map<(i) -> (i + {index})>}} : () -> ()\n");
        format!("toy.unit {{ {} }}\n", op.repeat(100))
    };
    let module = parse(&format!("toy.unit {{ {} }}", (1..=30).map(unit).collect::<String>()));
    let options = PrintOptions::default();
    let listing = Printer::for_module(&module, &options).listing(module.op());

    let references: Vec<_> = listing.ops.iter().map(|(op, _)| *op).collect();
    assert_eq!(references, module.op().walk_deep().map(Op::reference).collect::<Vec<_>>());
    let text = |index: usize| &listing.text[listing.ops[index].1.clone()];
    assert!(text(0).starts_with("toy.unit {\n  toy.unit {") && text(0).ends_with("  }\n}"));
    assert_eq!(text(2), r#""x.op"() {map = #map} : () -> ()"#);
    assert_eq!(text(references.len() - 1), r#""x.op"() {map = #map29} : () -> ()"#);
}

#[test]
fn new_values_never_take_an_authors_name() {
    let mut module = parse(r#"toy.unit { %first = "x.a"() : () -> i1  %0, %pair:2 = "x.b"() : () -> (i1, i1, i1) }"#);
    let first = module.op().region(0).ops().next().expect("the unit has ops").id();
    let mut rewriter = Rewriter::new(module.body_mut());
    rewriter.at(first).build(OpDef::unregistered("x.new".into())).result(Type::I1).finish();
    rewriter.clone_op(first, &mut Mapping::default());

    let options = PrintOptions { keep_value_names: true, ..PrintOptions::default() };
    let text = Printer::for_module(&module, &options).print(module.op());
    let results: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(" = ")?.0.trim())).collect();
    assert_eq!(results, ["%1", "%first", "%first_0", "%0, %pair:2"]);
}

#[test]
fn a_nested_op_is_numbered_as_inside_its_ancestors() {
    let module = parse(r#"toy.unit { %a = "x.a"() : () -> i1  toy.unit { %b = "x.b"() : () -> i1 } }"#);
    let inner = module.op().walk_deep().last().expect("the module has ops");
    let options = PrintOptions::default();
    assert_eq!(Printer::new(&options).print_nested(inner, &[module.op()]), r#"%1 = "x.b"() : () -> i1"#);
    assert_eq!(Printer::new(&options).print_nested(inner, &[]), r#"%0 = "x.b"() : () -> i1"#);
}
