//! The parts of the format notation, each on an op of a toy dialect.

use passlab_ir::text::Directive;
use passlab_ir::*;
use passlab_syntax::{ParseOptions, PrintOptions, Printer, check_format, parse_with};

static DIALECT: Dialect = Dialect { ops: &[OPS], ..Dialect::named("toy") };

/// Spells nothing, and gives its second argument the value of its first.
const ECHO: Directive = Directive {
    name: "Echo",
    parse: |_, slots| {
        slots[1].attr = slots[0].attr;
        Ok(())
    },
    print: |_, _, _| {},
};

ops! {
    OPS;

    /// An optional group with two branches.
    Door "toy.door" {
        properties: [open: UnitAttr[?], width: I64Attr = 90],
        format: "(`open` $open^):(`shut`)? attr-dict",
    }

    /// Clauses in any order.
    Order "toy.order" {
        properties: [count: I64Attr[?], hot: UnitAttr[?]],
        format: "oilist(`count` `(` $count `)` | `hot` $hot) attr-dict-with-keyword",
    }

    /// A directive that reads an earlier element, and a dictionary of properties.
    Mirror "toy.mirror" {
        properties: [left: I64Attr, right: I64Attr, depth: I64Attr[?]],
        format: "$left `` custom<Echo>(ref($left), $right) prop-dict attr-dict",
        directives: [ECHO],
    }

    /// Nothing tells the operand's type.
    Untyped "toy.untyped" {
        operands: [input: ANY_TYPE],
        format: "$input attr-dict",
    }
}

fn reprinted(text: &str, generic: bool) -> String {
    let options = ParseOptions { no_implicit_module: true, chunk: None };
    match parse_with(&Context::new(&[&DIALECT]), Source::new("-", text).into(), options) {
        Ok(module) => Printer::new(&PrintOptions { generic, ..Default::default() }).print(module.op()).trim().into(),
        Err(errors) => errors[0].message.clone(),
    }
}

#[test]
fn the_anchor_picks_the_branch() {
    assert_eq!(reprinted("toy.door open", true), r#""toy.door"() <{open, width = 90 : i64}> : () -> ()"#);
    assert_eq!(reprinted(r#""toy.door"() : () -> ()"#, false), "toy.door shut");
    assert_eq!(reprinted("toy.door ajar", false), "custom op 'toy.door' expected 'shut'");
}

#[test]
fn a_default_value_is_left_out() {
    assert_eq!(reprinted("toy.door open {width = 90}", false), "toy.door open");
    assert_eq!(reprinted("toy.door open {width = 80}", false), "toy.door open {width = 80 : i64}");
}

#[test]
fn clauses_come_in_any_order_but_only_once() {
    assert_eq!(reprinted("toy.order hot count(2) attributes {x}", false), "toy.order count(2) hot attributes {x}");
    assert_eq!(reprinted("toy.order", false), "toy.order");
    assert!(reprinted("toy.order hot hot", false).contains("`hot` clause can appear at most once"));
}

#[test]
fn a_directive_sees_what_it_refers_to() {
    assert_eq!(reprinted("toy.mirror 4", true), r#""toy.mirror"() <{left = 4 : i64, right = 4 : i64}> : () -> ()"#);
    assert_eq!(reprinted("toy.mirror 4 <{depth = 1}> {x}", false), "toy.mirror 4 <{depth = 1 : i64}> {x}");
}

#[test]
fn a_format_must_tell_every_type() {
    assert_eq!(
        check_format(&Untyped).unwrap_err(),
        "the format of 'toy.untyped' is wrong: nothing tells the type of 'input'"
    );
}
