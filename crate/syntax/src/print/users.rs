//! The comments that list each value's users.

use passlab_ir::text::{AttrPrinter, OpPrinter, separated};
use passlab_ir::{Op, Value};
use rustc_hash::FxHashSet;

use super::ops::OpWriter;

impl OpWriter<'_> {
    pub(super) fn users_of_argument(&mut self, argument: Value<'_>) {
        self.start_line();
        self.text("// ");
        self.value(argument);
        self.text(if argument.is_unused() { " is " } else { " is used by " });
        self.users(argument);
        self.text("\n");
    }

    /// An op without results tells the id under which it is listed as a user.
    pub(super) fn users_of_op(&mut self, op: Op<'_>) {
        let Some(first_user) = op.users().next() else {
            if !op.results().is_empty() {
                self.text(" // unused");
            } else if !op.operands().is_empty() {
                self.text(" // id: ");
                self.user(op);
            }
            return;
        };
        let has_one =
            first_user.results().len() <= 1 && op.results().len() == 1 && op.users().all(|user| user == first_user);
        self.text(if has_one { " // user: " } else { " // users: " });
        let (open, close) = if op.results().len() > 1 { ("(", ")") } else { ("", "") };
        separated(self, op.results(), |writer, result| {
            writer.text(open);
            writer.users(result);
            writer.text(close);
        });
    }

    fn users(&mut self, value: Value<'_>) {
        if value.is_unused() {
            self.text("unused");
        }
        let mut seen = FxHashSet::default();
        separated(self, value.users().filter(|user| seen.insert(user.id())), Self::user);
    }

    fn user(&mut self, op: Op<'_>) {
        match self.labels.ops.get(&op.id()) {
            Some(number) => write!(self, "%{number}"),
            None => self.values(op.results()),
        }
    }
}
