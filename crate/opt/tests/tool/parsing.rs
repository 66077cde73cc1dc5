//! What the parser does beyond mlir-opt's: spans, causes of errors, and threads.

use passlab::ir::Source;
use passlab::syntax::{PrintOptions, Printer, check_format, parse, parse_attr, parse_type};

/// The first error's message, and then those of its notes.
fn refusal(text: &str) -> String {
    let mut context = passlab::registry().context;
    context.allow_unregistered = true;
    let Err(errors) = parse(&context, Source::new("-", text)) else { return "accepted".into() };
    errors[0].notes.iter().fold(errors[0].message.clone(), |all, note| all + "\n" + &note.message)
}

#[test]
fn every_format_compiles() {
    let context = passlab::registry().context;
    let ops = context.dialects().flat_map(|dialect| dialect.all_ops());
    assert_eq!(ops.filter_map(|def| check_format(def).err()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn ops_and_values_remember_their_text() {
    let text = "// é\nfunc.func @f(%in: i8) {\n  %twice = arith.addi %in, %in : i8 // sum\n  return\n}";
    let module = passlab::parse(&passlab::registry().context, text).unwrap();
    let add = module.op().walk_deep().find(|op| op.name() == "arith.addi").unwrap();
    let spans = [add.span(), add.result(0).name(), add.operand(0).name()];
    assert_eq!(spans.map(|span| &text[span.range()]), ["%twice = arith.addi %in, %in : i8", "%twice", "%in"]);
}

#[test]
fn a_lone_type_or_attribute_must_be_the_whole_text() {
    let context = passlab::registry().context;
    assert_eq!(parse_type(&context, " vector<2 x i8> ").unwrap().to_string(), "vector<2xi8>");
    assert_eq!(parse_attr(&context, "1 : i8 more").unwrap_err().message, "found trailing characters: 'more'");
}

#[test]
fn errors_name_their_cause() {
    for (text, cause) in [
        ("```mlir\nmodule {}", "Markdown code fence"),
        ("\u{1b}[32mmodule\u{1b}[0m {}", "colour code"),
        ("module\u{a0}{}", "U+00A0 is a no-break space"),
        ("module attributes {a.b = “c”} {}", "curly quotation mark"),
        ("; a comment\ndefine void @f() {\n}", "LLVM IR"),
        ("ML\u{fffd}R\r", "bytecode"),
        ("func.func @f() {\n  return", "the input ends in the middle of 'func.func'"),
        ("func @f()", "spelled 'func.func'"),
        ("%0 = std.shift_left %a, %a : i8", "spelled 'arith.shli'"),
        ("scf.fro", "did you mean 'scf.for'?"),
        ("spirv.Return", "'spirv' is a dialect of MLIR that passlab does not implement"),
        ("transform.nvgpu.create_async_groups", "has ops that passlab does not implement"),
        ("mine.abs", "passlab has no dialect 'mine'"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_large_file_parses_the_same_on_several_threads() {
    let function = |index: usize| {
        format!("func.func @f{index}(%x: !t) {{\n  \"t.op\"(%x) : (i8) -> () loc(#late)\n  return\n}}\n")
    };
    let options = PrintOptions { debug_info: true, local_scope: true, ..Default::default() };
    let mut context = passlab::registry().context;
    context.allow_unregistered = true;
    for middle in [
        "",
        "#late = loc(\"redefined\")\n",
        "module {\nfunc.func private @inner()\n}\n",
        "func.func private @a() attributes {t.id = distinct[0]<>}\n",
        "%x = \"t.shadow\"() : () -> i8\n",
        "func.func @broken() {\n",
    ] {
        let half = |from: usize| (from..from + 1000).map(function).collect::<String>();
        let text = ["!t = i8\n", &half(0), middle, &half(1000), middle, "#late = loc(\"late\")"].concat();
        let [serial, parallel] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let parsed = pool.install(|| parse(&context, Source::new("-", &*text)));
            parsed.map(|module| Printer::for_module(&module, &options).print(module.op()))
        });
        assert_eq!(serial.is_ok(), !["#late", "%x", "broken"].iter().any(|fault| middle.contains(fault)), "{middle}");
        assert!(serial == parallel, "{middle}");
    }
}
