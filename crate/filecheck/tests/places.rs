//! Where verdicts point, and patterns that could take for ever.

use passlab_filecheck::{Options, Status, check};

fn places<'a>(test: &'a str, output: &'a str) -> Vec<(&'a str, Status, Option<&'a str>)> {
    let verdicts = check(test, output, &Options::default()).verdicts.into_iter();
    verdicts.map(|it| (&test[it.directive], it.status, it.output.map(|range| &output[range]))).collect()
}

#[test]
fn a_verdict_points_into_the_texts_as_they_were_written() {
    assert_eq!(
        places("  //\t CHECK:   é  b{{.}}  \r\n// CHECK-NOT: z", "  x\r\n\té \t bé\n"),
        [("CHECK:   é  b{{.}}", Status::Passed, Some("é \t bé")), ("CHECK-NOT: z", Status::Passed, None)]
    );
}

#[test]
fn a_failure_shows_the_nearest_line_and_ends_only_its_section() {
    let test = "CHECK-LABEL: @f\nCHECK: arith.addi %0, %2\nCHECK: return\nCHECK-LABEL: @g\nCHECK-NEXT: return";
    assert_eq!(
        places(test, "@f\n  arith.muli %0, %0\n  arith.addi %0, %1\nreturn\n@g\nreturn")[1..],
        [
            ("CHECK: arith.addi %0, %2", Status::Failed, Some("  arith.addi %0, %1")),
            ("CHECK: return", Status::NotReached, None),
            ("CHECK-LABEL: @g", Status::Passed, Some("@g")),
            ("CHECK-NEXT: return", Status::Passed, Some("return")),
        ]
    );
}

#[test]
fn hard_patterns_end() {
    let line = "a".repeat(300);
    let message = |test: &str| check(test, &line, &Options::default()).verdicts[0].message.clone();
    assert_eq!(message("CHECK: {{(a*)*b}}").unwrap(), "nothing matches");
    assert_eq!(message("CHECK: {{((a{255}){255}){255}b}}").unwrap(), "the pattern is too hard to match");
    assert!(message(&format!("CHECK: {{{{{}}}}}", "(".repeat(9999))).unwrap().ends_with("it nests too deep"));
    assert_eq!(message("CHECK-COUNT-2000000000: {{b*}}"), None);
}

#[test]
fn an_empty_variable_alone_matches_nothing() {
    assert_eq!(places("CHECK: a[[X:b*]]\nCHECK: [[X]]", "a\nc")[1].1, Status::Failed);
}
