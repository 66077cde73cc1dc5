//! Holds the crate to LLVM's FileCheck on generated tests: the same directives fail. `CASES=5000` tries more.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use passlab_filecheck::{Options, Status, check};

const REFERENCE: &str = "FileCheck-22";

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }
}

const WORDS: &[&str] =
    &["add", "addi", "Add", "mul", "%0", "%1", "%10", "=", "7", "8", "-3", "0x1f", "ff", "007", "[[a]]", "{x}", "é"];
const REGEXES: &[&str] = &[
    ".*",
    ".+",
    "[^ ]+",
    "[^ ]*",
    "[a-z]+",
    "[[:alnum:]%]+",
    "a|add|addi",
    "(a|ad)(d|di)?",
    "%[0-9]+",
    "%[0-9]{1,2}",
    "[]a-z[]+",
    "[-0-9]+",
    ".?.?",
    "^.*",
    ".*$",
    "[[:space:]]*.",
    "\\[*.",
    "(.)*",
    "[A-Z].*",
];
const NUMBERS: &[&str] = &[
    "[[#N:]]",
    "[[#N:]]",
    "[[#]]",
    "[[#N]]",
    "[[#N+1]]",
    "[[# N - 1 ]]",
    "[[#%d,M:]]",
    "[[#M]]",
    "[[#%d,M+10]]",
    "[[#%x,H:]]",
    "[[#%#x,]]",
    "[[#%.3u,]]",
    "[[#%.3u,N]]",
    "[[#max(N,8)]]",
    "[[#div(mul(N,2),2)]]",
    "[[#%d,sub(4,(N))]]",
    "[[#K:N+1]]",
    "[[#==7]]",
    "[[#%x,255]]",
    "[[#%X,255]]",
    "[[#@LINE]]",
    "[[@LINE+5]]",
    "[[#0x8]]",
    "[[#010]]",
    "[[#$G:]]",
    "[[#$G]]",
];
const MALFORMED: &[&str] = &[
    "{{",
    "{{}}",
    "{{(}}",
    "{{a)}}",
    "{{*}}",
    "{{.*?}}",
    "{{a|}}",
    "{{[z-a]}}",
    "{{[[:no:]]}}",
    "{{a{3,2}b}}",
    "[[",
    "[[1]]",
    "[[X Y]]",
    "[[X:]]",
    "[[N:.*]]",
    "[[#X:]]",
    "[[#N+]]",
    "[[#N*2]]",
    "[[#N+H]]",
    "[[#%q,]]",
    "[[#f(1,2)]]",
    "[[#div(1,0)]]",
    "[[#1-2]]",
    "[[@LINE + 1]]",
    "[[@FOO]]",
    "[[#%#u,]]",
    "[[#==]]",
    "[[[X]]]",
    "[[#%x,N:]]",
];
const SUFFIXES: &[&str] = &["", "", "", "-NEXT", "-NEXT", "-SAME", "-DAG", "-DAG", "-NOT", "-LABEL", "{LITERAL}"];
const ODD_SUFFIXES: &[&str] = &[
    "-COUNT-2",
    "-COUNT-1",
    "-COUNT-3",
    "-COUNT-0",
    "-EMPTY",
    "-DAG-NOT",
    "_NEXT",
    "-NEXT{LITERAL}",
    "-FOO",
    " ",
    "S",
    "{X}",
];
const LEADS: &[&str] = &["// RUN: ", "// COM: ", "// X", "// CHECK ", "// RUN ", "x-", ""];
const FLAGS: &[&str] = &[
    "--strict-whitespace",
    "--match-full-lines",
    "--ignore-case",
    "--enable-var-scope",
    "--implicit-check-not=mul",
    "--implicit-check-not={{%1.}}",
    "--allow-deprecated-dag-overlap",
    "--check-prefixes=CHECK,CHECK-B",
    "--check-prefix=CHECK-B",
    "--allow-unused-prefixes",
    "--allow-empty",
    "-DY=%1",
    "-D#N=7",
    "--comment-prefixes=X",
];

fn generate_output(dice: &mut Dice) -> Vec<Vec<&'static str>> {
    (0..dice.below(9)).map(|_| (0..dice.below(5)).map(|_| dice.pick(WORDS)).collect()).collect()
}

/// A word of the output as a test might write it. `known` has the words that variables are meant to hold.
fn pattern_for(word: &'static str, known: &mut Vec<(&str, &str)>, dice: &mut Dice) -> String {
    if let Some((name, _)) = known.iter().rfind(|(_, value)| *value == word).filter(|_| !dice.one_in(4)) {
        return format!("[[{name}]]");
    }
    match dice.below(60) {
        0 => dice.pick(MALFORMED).into(),
        1 => dice.pick(&["[[X]]", "[[Y]]", "[[$Z]]"]).into(),
        2..8 => format!("{{{{{}}}}}", dice.pick(REGEXES)),
        8..18 => {
            let name = dice.pick(&["X", "Y", "$Z"]);
            known.push((name, word));
            format!("[[{name}:{}]]", if dice.one_in(2) { dice.pick(REGEXES) } else { "[^ ]+" })
        }
        18..40 if word.starts_with(['0', '7', '8', '-', 'f']) => dice.pick(NUMBERS).into(),
        _ => word.replace("[[", "{{\\[\\[}}"),
    }
}

/// Directives that follow the output's lines, with slips.
fn generate_test(output: &[Vec<&'static str>], dice: &mut Dice) -> String {
    let mut known = Vec::new();
    let mut test = String::new();
    for line in output {
        let mut words = &line[..];
        if line.is_empty() && !test.is_empty() && dice.one_in(2) {
            test += "// CHECK-EMPTY:\n";
        }
        while !words.is_empty() && !dice.one_in(6) {
            let is_first = words.len() == line.len();
            let (taken, rest) = words.split_at(if dice.one_in(2) { words.len() } else { 1 + dice.below(words.len()) });
            words = rest;
            let suffix = match dice.pick(SUFFIXES) {
                _ if dice.one_in(20) => dice.pick(ODD_SUFFIXES),
                "-NEXT" | "-SAME" if test.is_empty() => "",
                "-NEXT" | "-SAME" if !dice.one_in(6) => ["-SAME", "-NEXT"][usize::from(is_first)],
                suffix => suffix,
            };
            let pattern: Vec<_> = match suffix {
                "-NOT" => vec![pattern_for(dice.pick(WORDS), &mut known, dice)],
                "-LABEL" | "{LITERAL}" if !dice.one_in(10) => {
                    taken.iter().map(|word| word.replace("[[", "[")).collect()
                }
                _ => taken.iter().map(|word| pattern_for(word, &mut known, dice)).collect(),
            };
            let lead = if dice.one_in(20) { dice.pick(LEADS) } else { "// " };
            let prefix = if dice.one_in(10) { "CHECK-B" } else { "CHECK" };
            let gap = if dice.one_in(10) { dice.pick(&["", " \t"]) } else { " " };
            test += &format!(
                "{lead}{prefix}{suffix}:{gap}{}{}",
                pattern.join(gap),
                dice.pick(&["\n", "\n", " \n", "\r\n"])
            );
        }
    }
    test
}

/// Its exit status, and the lines of the test that it blames.
fn ask_reference(
    path: &std::path::Path,
    output: &str,
    flags: &[&str],
) -> std::io::Result<(Option<i32>, BTreeSet<usize>)> {
    let mut command = Command::new(REFERENCE);
    command.arg(path).args(flags).arg("--dump-input=never").stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    // It reads nothing if the test is malformed.
    child.stdin.take().map(|mut input| input.write_all(output.as_bytes()));
    let result = child.wait_with_output()?;
    let place = format!("{}:", path.display());
    let complaints = String::from_utf8_lossy(&result.stderr);
    let errors = complaints.lines().filter(|line| line.contains(": error: "));
    let lines = errors.filter_map(|line| line.strip_prefix(&place)?.split(':').next()?.parse().ok());
    Ok((result.status.code(), lines.collect()))
}

#[test]
fn agrees_with_llvm() {
    if Command::new(REFERENCE).arg("--version").output().is_err() {
        return eprintln!("skipped: {REFERENCE} is not installed");
    }
    let cases = std::env::var("CASES").map_or(200, |cases| cases.parse().unwrap());
    let path = std::env::temp_dir().join(format!("passlab-filecheck-{}.txt", std::process::id()));
    let mut by_status = [0; 3];
    let mut disagreements = Vec::new();
    for seed in 0..cases {
        let dice = &mut Dice(seed * 7919);
        let lines = generate_output(dice);
        let test = generate_test(&lines, dice);
        let output: String =
            lines.iter().map(|line| line.join(if dice.one_in(10) { " \t" } else { " " }) + "\n").collect();
        let flags: Vec<_> = FLAGS.iter().copied().filter(|_| dice.one_in(16)).collect();
        std::fs::write(&path, &test).unwrap();
        let (status, blamed) = ask_reference(&path, &output, &flags).unwrap();
        let Some(status) = status.filter(|status| (0..3).contains(status)) else { continue };
        by_status[status as usize] += 1;

        let report = check(&test, &output, &Options::parse(flags.iter().copied()).unwrap().0);
        let failed = report.verdicts.iter().filter(|verdict| verdict.status == Status::Failed);
        let failed: BTreeSet<_> =
            failed.map(|verdict| test[..verdict.directive.start].matches('\n').count() + 1).collect();
        // FileCheck stops at the first malformed directive.
        let blames_alike = if status == 2 { blamed.is_subset(&failed) } else { blamed == failed };
        if report.passed() != (status == 0) || !blames_alike {
            disagreements.push(format!(
                "{flags:?}\n{test}on\n{output}gives {status}, {blamed:?}, not {failed:?} {:?}\n",
                report.errors
            ));
        }
    }
    std::fs::remove_file(path).unwrap();
    println!("passed, failed and malformed: {by_status:?}");
    assert!(
        disagreements.is_empty(),
        "{} disagree:\n{}",
        disagreements.len(),
        disagreements[..disagreements.len().min(10)].join("\n")
    );
    assert!(by_status.iter().all(|&count| count > cases / 10));
}
