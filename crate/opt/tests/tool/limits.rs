//! Input at and past the limits of docs/limits.md.

use passlab::ir::MAX_NESTING;

use crate::memory;

fn run_on_large_stack(flags: &str, input: &str) -> memory::Memory {
    let flags = format!("--allow-unregistered-dialect --mlir-disable-threading {flags}");
    // As much stack as the tool's own threads have.
    let builder = std::thread::Builder::new().stack_size(8 << 20);
    let run = std::thread::scope(|scope| builder.spawn_scoped(scope, || memory::run(&flags, input)).unwrap().join());
    run.unwrap()
}

/// Standard output if the tool succeeds, or else its first message.
fn run(flags: &str, input: &str) -> Result<String, String> {
    let run = run_on_large_stack(flags, input);
    if run.status == 0 { Ok(run.stdout) } else { Err(run.stderr.lines().next().unwrap().into()) }
}

#[track_caller]
fn assert_refused(flags: &str, input: &str, reason: &str) {
    let message = run(flags, input).expect_err("it is accepted");
    assert!(message.contains(reason), "{message}");
}

/// `line` for each number from 1 to `count`, which stands for `$this`, as the one before it does for `$last`.
fn chain(line: &str, count: usize) -> String {
    let link = |index: usize| line.replace("$this", &index.to_string()).replace("$last", &(index - 1).to_string());
    (1..=count).map(link).collect::<Vec<_>>().join("\n") + "\n"
}

#[test]
fn nesting_is_accepted_to_200_levels_and_refused_past_the_limit() {
    let attribute = ("\"t.op\"() {a = ", "} : () -> ()");
    let map = ("\"t.op\"() {a = affine_map<(i) -> (", ")>} : () -> ()");
    let location = ("\"t.op\"() : () -> () loc(", ")");
    for ((before, after), open, core, close) in [
        (("", ""), "\"t.op\"() ({", "", "}) : () -> ()"),
        (("", ""), "module {", "", "}"),
        (("", ""), "scf.execute_region {", "", "scf.yield }"),
        (attribute, "tuple<", "i8", ">"),
        (attribute, "memref<", "i8", ">"),
        (attribute, "(", "i8", ") -> ()"),
        (attribute, "tensor<i8, ", "1", ">"),
        (attribute, "!llvm.array<1 x ", "i8", ">"),
        (attribute, "[", "1", "]"),
        (attribute, "{a = ", "1", "}"),
        (location, "\"name\"(", "unknown", ")"),
        (location, "callsite(unknown at ", "unknown", ")"),
        (location, "fused[", "unknown", "]"),
        (map, "(", "i", ")"),
        (map, "-", "i", ""),
    ] {
        let nest = |depth: usize| [before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
        assert_eq!(run("--mlir-print-debuginfo", &nest(200)).err(), None, "{open}");
        assert_refused("", &nest(100 * MAX_NESTING), "nesting is too deep");
    }
    assert_refused("", &format!("#a = dense<{}", "[".repeat(100 * MAX_NESTING)), "nesting is too deep");
}

#[test]
fn an_affine_expression_cannot_grow_without_end() {
    let map = |count: usize| format!("#m = affine_map<(i)[n] -> (i{})>", " floordiv n".repeat(count));
    assert_eq!(run("", &map(200)).err(), None);
    assert_refused("", &map(1000), "affine expression is too large");
}

#[test]
fn maps_that_double_at_each_link_are_composed_only_in_part() {
    let link = "%a$this = affine.apply affine_map<(i) -> (i floordiv 3 + i mod 7)>(%a$last)";
    let text = format!("func.func @f(%a0: index) -> index {{\n{} return %a40 : index }}", chain(link, 40));
    let output = run("--canonicalize", &text).unwrap();
    assert!((2..20).contains(&output.matches("affine.apply").count()), "{output}");
    assert!(output.len() < 100_000);
}

#[test]
fn a_nest_too_costly_to_analyse_is_not_tiled() {
    let tiled_loops = |depth: usize| {
        let subscripts = (1..=depth).map(|level| format!("%i{level}")).collect::<Vec<_>>().join(", ");
        let ty = format!("memref<{}index>", "8x".repeat(depth));
        let loops = chain("affine.for %i$this = 0 to 8 {", depth);
        let ends = "}".repeat(depth);
        let text =
            format!("func.func @f(%m: {ty}) {{ {loops} affine.store %i1, %m[{subscripts}] : {ty} {ends} return }}");
        let transcript = run_on_large_stack("--affine-loop-tile=tile-size=2", &text).transcript();
        (transcript.matches("step 2").count(), transcript.contains("warning: loop nest is not tiled"))
    };
    assert_eq!(tiled_loops(12), (12, false));
    assert_eq!(tiled_loops(250), (0, true));
}

#[test]
fn aliases_cannot_nest_or_double_without_end() {
    let first = "!t0 = i8\n#a0 = affine_map<(i) -> (i)>\n#l0 = loc(unknown)\n";
    for (link, reason) in [
        ("!t$this = tuple<!t$last>", "nesting is too deep"),
        ("#l$this = loc(\"name\"(#l$last))", "nesting is too deep"),
        ("!t$this = tuple<!t$last, !t$last>", "alias is too large"),
        ("#a$this = [#a$last, #a$last]", "alias is too large"),
    ] {
        assert_refused("", &[first, &chain(link, 300)].concat(), reason);
    }
    let large = chain("#a$this = [#a$last, #a$last]", 16);
    assert_refused("", &[first, &large, &"\"t.op\"() {a = #a16} : () -> ()\n".repeat(300)].concat(), "aliases expand");
}

#[test]
fn shared_parts_cost_nothing_until_they_are_written_out() {
    let first = "#l0 = loc(unknown)\n#d0 = #llvm.di_null_type\n";
    let links =
        "#l$this = loc(callsite(#l$last at #l$last))\n#d$this = #llvm.di_subroutine_type<types = #d$last, #d$last>";
    let text = |ops: &str| [first, &chain(links, 80), ops].concat();
    let local = "--mlir-print-debuginfo --mlir-print-local-scope";
    for op in ["\"t.op\"() : () -> () loc(#l80)", "\"t.op\"() {a = #d80} : () -> ()"] {
        let printed = run("--symbol-dce --mlir-print-debuginfo --mlir-use-nameloc-as-prefix", &text(op)).unwrap();
        assert!((80..100).contains(&printed.lines().count()), "{printed}");
        assert_refused(local, &text(op), "output is too large");
    }
    assert!(run(local, &text("\"t.op\"() : () -> () loc(#l10)")).unwrap().contains("callsite(unknown at unknown)"));
    assert_refused(local, &text(&"\"t.op\"() : () -> () loc(#l18)\n".repeat(200)), "output is too large");
    assert_refused("", &text("func.return loc(#l80)"), "expects parent op");
    assert_refused("", &text("\"t.op\"() : () -> () loc(#d80)"), "<<too large to write out>>");
}

#[test]
fn huge_numbers_are_refused() {
    assert_refused("", "!t = i16777216", "integer bitwidth is limited to 16777215 bits");
    assert_refused("", "!t = tensor<9223372036854775808xi8>", "invalid dimension");
    assert_refused("", &format!("#a = {}", "7".repeat(400_001)), "integer literal is too long");
    assert_refused("", &format!("#a = dense<[0{}]> : tensor<301xi16777215>", ", 1".repeat(300)), "literals expand");
}

#[test]
fn a_huge_integer_prints_in_hexadecimal() {
    let literal = format!("-0x{} : i100000", "7".repeat(20_000));
    assert!(run("", &format!("\"t.op\"() {{a = {literal}}} : () -> ()")).unwrap().contains(&literal));
}

#[test]
fn huge_constants_are_not_computed() {
    let doubled = |value: &str, ty: &str| {
        let ops = format!("%a = arith.constant {value} : {ty}\n%b = arith.addi %a, %a : {ty}");
        run("--canonicalize", &format!("{ops}\n\"t.use\"(%b) : ({ty}) -> ()")).unwrap()
    };
    assert!(doubled("3", "i65536").contains("arith.constant 6 : i65536"));
    assert!(doubled("3", "i65537").contains("arith.addi"));
    assert!(doubled("dense<3>", "tensor<1000000x1000000xi32>").contains("arith.constant dense<6>"));
}

#[test]
fn a_large_constant_is_not_copied_without_end() {
    let ty = "vector<4096xi4096>";
    let inserts = chain(&format!("%v$this = vector.insert %x, %v$last[$this] : i4096 into {ty}"), 200);
    let input = format!(
        "func.func @f() -> {ty} {{ %x = arith.constant 1 : i4096 %v0 = arith.constant dense<0> : {ty}
        {inserts} return %v200 : {ty} }}"
    );
    for pass in ["canonicalize", "sccp"] {
        let output = run(&format!("--{pass} --mlir-elide-elementsattrs-if-larger=1"), &input).unwrap();
        let left = output.matches("vector.insert").count();
        assert!((1..100).contains(&left), "{pass} leaves {left}");
    }
}

#[test]
fn passes_cannot_nest_regions_past_the_limit() {
    let loops = ["func.func @f() {", &chain("affine.for %i$this = 0 to 8 {", 130), &"}".repeat(130), "return }"];
    assert_refused("--affine-loop-tile=tile-size=2", &loops.concat(), "nesting is too deep");

    let call = ["scf.if %c {".repeat(150), "func.call @f$last(%c) : (i1) -> ()".into(), "}".repeat(150)].concat();
    let callers = chain(&format!("func.func @f$this(%c: i1) {{ {call} return }}"), 2);
    assert_refused(
        "--inline=default-pipeline=",
        &format!("func.func private @f0(i1)\n{callers}"),
        "nesting is too deep",
    );
}

#[test]
fn a_long_chain_of_calls_is_inlined_whole() {
    let square = "%b = arith.muli %a, %a : i32\n%c = call @f$last(%b) : (i32) -> i32\nreturn %c : i32";
    let callers = chain(&format!("func.func private @f$this(%a: i32) -> i32 {{ {square} }}"), 2500);
    let main = "func.func @main(%a: i32) -> i32 { %r = call @f2500(%a) : (i32) -> i32\nreturn %r : i32 }";
    let inlined = run("--inline", &format!("func.func private @f0(i32) -> i32\n{callers}{main}")).unwrap();
    assert_eq!(inlined.matches("arith.muli").count(), 2500);
    assert_eq!(inlined.matches("func.func").count(), 2);
    assert_eq!(inlined.matches("call @f0").count(), 1);
}

#[test]
fn locations_that_inlining_nests_can_be_read_back() {
    let callers = chain("func.func private @f$this() { call @f$last() : () -> () return }", 300);
    let text = format!("func.func private @f0()\n{callers} func.func @main() {{ call @f300() : () -> () return }}");
    let inlined = run("--inline --mlir-print-debuginfo", &text).unwrap();
    assert_eq!(inlined.matches("callsite").count(), MAX_NESTING);
    assert_eq!(run("", &inlined).err(), None);
}

#[test]
fn a_value_may_use_itself() {
    for op in ["addi %x, %c", "subi %c, %x", "muli %x, %c", "andi %x, %x", "xori %x, %c", "select %b, %x, %x"] {
        let text = format!(
            "%b = \"t.any\"() : () -> i1\n%c = arith.constant 3 : i8\n%x = arith.{op} : i8\n\"t.use\"(%x) : (i8) -> ()"
        );
        let output = run("--canonicalize --cse --sccp --canonicalize", &text).unwrap();
        assert!(output.contains("\"t.use\""), "{output}");
    }
}

#[test]
fn a_huge_line_is_not_quoted() {
    let run = memory::run("", &format!("oops // {}", "x".repeat(1 << 16)));
    assert!(run.stderr.starts_with("<stdin>:1:1: error: ") && !run.stderr.contains("xxx"), "{}", run.stderr);
}

#[test]
fn a_long_function_is_verified_to_its_end() {
    let sums = chain("%v$this = \"arith.addi\"(%v$last, %v0) : (i32, i32) -> i32", 20_000);
    let function = |last: &str| format!("func.func @f(%v0: i32) {{\n{sums}{last}\nreturn }}");
    assert_refused("", &function("%w = \"arith.addi\"(%v0) : (i32) -> i32"), "expected 2 operands, but found 1");
    assert_refused("", &function("%w = arith.addi %w, %v0 : i32"), "operand #0 does not dominate this use");
    assert_eq!(run("", &function("")).err(), None);
}

#[test]
fn a_large_input_with_foreign_ops_keeps_its_names() {
    let padding = chain("// line $this of a comment that makes the input large", 30_000);
    let output =
        run("--allow-unknown-syntax", &format!("{padding}%mine = other.make : i32\nother.take %mine")).unwrap();
    assert!(output.contains("other.take %mine"), "{output}");
}
