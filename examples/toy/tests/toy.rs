//! The toy's ops, analysis and pass work together with passlab's own.

use passlab::PassManager;
use passlab::pass::{Counters, PassDisplayMode};

const WALK: &str = "
    func.func @walk(%any: !toy.heading) -> (!toy.heading, !toy.heading) {
      %east = toy.face 90
      %west = toy.turn %east by 180
      %south = toy.turn %west by -90
      %same = toy.turn %any by 720
      return %south, %same : !toy.heading, !toy.heading
    }";

const RESOLVED: &str = "\
module {
  func.func @walk(%arg0: !toy.heading) -> (!toy.heading, !toy.heading) {
    %0 = toy.face 180
    return %0, %arg0 : !toy.heading, !toy.heading
  }
}
";

#[test]
fn known_turns_are_resolved_and_full_circles_fold() {
    let manager = PassManager::parse("toy-resolve{explain},canonicalize", passlab_toy::registry()).unwrap();
    let mut module = passlab::parse(manager.context(), WALK).unwrap();
    let trace = manager.run(&mut module).unwrap();
    assert_eq!(passlab::print(&module), RESOLVED);
    assert_eq!(trace.diagnostics().map(|remark| remark.location.position().unwrap().1).collect::<Vec<_>>(), [6]);
    assert!(trace.statistics(Counters::Standard).to_text(PassDisplayMode::List).contains("(S) 2 num-resolved"));
    assert!(trace.timing().list().iter().any(|row| row.name == "(A) Headings"));
}

#[test]
fn the_verifier_knows_the_toy() {
    let error = passlab::parse(&passlab_toy::registry().context, "%0 = toy.face 400").err().unwrap();
    assert!(
        error.to_string().starts_with("-:1:6: error: 'toy.face' op expects 0 to 359 degrees, but has 400"),
        "{error}"
    );
}

#[test]
fn an_op_of_arith_answers_the_toys_interface() {
    let text = "
        func.func @either(%condition: i1) -> !toy.heading {
          %north = toy.face 0
          %east = toy.face 90
          %back = toy.turn %east by 270
          %either = arith.select %condition, %north, %back : !toy.heading
          %turned = toy.turn %either by 45
          return %turned : !toy.heading
        }";
    let manager = PassManager::parse("toy-resolve,canonicalize", passlab_toy::registry()).unwrap();
    let mut module = passlab::parse(manager.context(), text).unwrap();
    manager.run(&mut module).unwrap();
    assert!(passlab::print(&module).contains("%0 = toy.face 45\n    return %0"));
}
