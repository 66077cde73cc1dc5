//! `--irdl-file`. Each `NAME.irdl.mlir` under tests/irdl defines dialects, and `NAME.mlir` holds ops that they accept,
//! and ops that they refuse with the errors that its comments expect. mlir-opt is held to the same files.

use std::fs;
use std::process::Command;

use crate::ir_files::files_under;
use crate::memory::{Memory, run, run_tool};

const CHECKING: [&str; 2] = ["--split-input-file", "--verify-diagnostics"];

fn run_with(definitions: &str, flags: &str, input: &str) -> Memory {
    run_tool(&format!("--irdl-file=d.mlir {flags}"), input, |arguments, host| {
        host.files.insert("d.mlir".into(), definitions.into());
        passlab_opt::run(arguments, passlab::registry(), host)
    })
}

#[test]
fn dialects_accept_and_refuse_the_same_ops_as_under_mlir_opt() {
    let paths: Vec<_> = files_under("tests/irdl", "mlir").iter().map(|path| path.display().to_string()).collect();
    let stems: Vec<_> = paths.iter().filter_map(|path| path.strip_suffix(".irdl.mlir")).collect();
    assert!(stems.len() >= 2);
    for stem in stems {
        let definitions = format!("{stem}.irdl.mlir");
        let input = format!("{stem}.mlir");
        let read = |path| fs::read_to_string(path).unwrap();
        let ours = run_with(&read(&definitions), &CHECKING.join(" "), &read(&input));
        assert_eq!((ours.status, &*ours.stderr), (0, ""), "{input}");
        match Command::new("mlir-opt-22").args(CHECKING).args(["--irdl-file", &definitions, &input]).output() {
            Ok(theirs) => {
                assert!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
                assert_eq!(ours.stdout, String::from_utf8_lossy(&theirs.stdout), "{input}");
            }
            Err(_) => eprintln!("not compared: mlir-opt-22 is not installed; .ci/run installs it"),
        }
    }
}

#[test]
fn a_file_that_cannot_be_loaded_is_reported_at_its_line() {
    let op = |body: &str| format!("irdl.dialect @d {{ irdl.type @t irdl.operation @o {{\n{body}\n}} }}");
    let chain = |link: &str| {
        let links = (1..200).map(|index| format!("%{index} = {}", link.replace('#', &(index - 1).to_string())));
        op(&format!("%0 = irdl.is i1 {}", links.collect::<Vec<_>>().join(" ")))
    };
    let cases = [
        (op("%0 = irdl.base \"!no.such\""), "no registered type with name !no.such"),
        (op("%0 = irdl.c_pred \"true\""), "is C++"),
        (op("%0 = irdl.any %1 = irdl.is i1 %2 = irdl.any_of(%0, %1)"), "one choice accepts anything"),
        (
            op("%0 = irdl.parametric @d::@t<> %1 = irdl.parametric @d::@t<> %2 = irdl.any_of(%0, %1)"),
            "two choices constrain the parameters of 'd.t'",
        ),
        (chain("irdl.all_of(%#)"), "more than 128 levels deep"),
        (chain("irdl.any_of(%#, %#)"), "more than 65536 constraints"),
        ("\nirdl.dialect @arith".into(), "a dialect of that name is registered already"),
        ("\nirdl.dialect @Loud".into(), "should not contain uppercase letters"),
    ];
    for (definitions, complaint) in cases {
        let Memory { status, stderr, .. } = run_with(&definitions, "", "");
        assert!(status == 1 && stderr.starts_with("d.mlir:2:") && stderr.contains(complaint), "{stderr}");
    }
    assert!(run("--irdl-file=none.mlir", "").stderr.starts_with("cannot open input file 'none.mlir'"));
}

#[test]
fn loading_a_text_again_gives_the_same_definitions_and_another_text_gives_others() {
    let load = |text: &str| {
        let mut context = passlab::registry().context;
        passlab::load_irdl(&mut context, passlab::Source::new("d.mlir", text)).unwrap();
        context
    };
    let plain = load("irdl.dialect @d { irdl.type @t }");
    let parametric = load("irdl.dialect @d { irdl.type @t { %0 = irdl.any irdl.parameters(p: %0) } }");
    assert!(plain.dialect("d") == load("irdl.dialect @d {\n irdl.type @t\n }").dialect("d"));
    let accepts = |context, ty| passlab::parse(context, &format!("func.func private @f({ty})")).is_ok();
    assert!(accepts(&plain, "!d.t") && !accepts(&plain, "!d.t<1>"));
    assert!(accepts(&parametric, "!d.t<1>") && !accepts(&parametric, "!d.t"));
}
