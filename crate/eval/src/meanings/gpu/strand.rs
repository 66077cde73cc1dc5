//! A thread that can stop at a collective op, and go on later.
//!
//! The machine runs a region by recursion, which cannot be left halfway. So the branches and loops around a collective
//! op are run here instead, with a stack of their own. All other ops run as usual.

use passlab_core::{memref, scf};
use passlab_ir::{Op, OpId, Region, Traits};
use passlab_loops::affine;
use rustc_hash::FxHashMap;

use super::collective::is_collective;
use crate::defined_if;
use crate::machine::{Cursor, Machine, Ran, Stop, Thread, Val, low_bits, width_of};
use crate::meanings::affine::{extreme, holds};
use crate::meanings::control::range_of;

/// The collective ops of a kernel, and the ops around them that a strand can enter. Each has its place in the text.
pub(super) struct Pauses(FxHashMap<OpId, usize>);

impl Pauses {
    pub fn of(kernel: Region<'_>) -> Self {
        let mut pauses = FxHashMap::default();
        for (place, collective) in kernel.walk().filter(|&op| is_collective(op)).enumerate() {
            for op in collective.ancestors().take_while(|&op| op == collective || can_enter(op)) {
                pauses.insert(op.id(), place);
            }
        }
        Self(pauses)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn place_of(&self, op: Op<'_>) -> Option<usize> {
        self.0.get(&op.id()).copied()
    }
}

fn can_enter(op: Op<'_>) -> bool {
    let kinds =
        [&scf::If, &scf::For, &scf::While, &scf::ExecuteRegion, &affine::If, &affine::For, &memref::AllocaScope];
    kinds.contains(&op.def())
}

/// A region that a strand is in.
struct Frame<'a> {
    region: Region<'a>,
    cursor: Cursor,
    /// For a counted loop, the counter of this trip, its bound and its step.
    range: Option<[i128; 3]>,
}

pub(super) struct Strand<'a> {
    pub thread: Thread,
    pub registers: Vec<Val>,
    /// The collective op that it has come to, if that is not done yet.
    pub waits_at: Option<Op<'a>>,
    /// Innermost last. Empty once the thread has ended.
    frames: Vec<Frame<'a>>,
}

impl<'a> Strand<'a> {
    pub fn start(machine: &mut Machine<'a>, thread: Thread, kernel: Region<'a>, arguments: Vec<Val>) -> Ran<Self> {
        let mut strand = Self { thread, registers: Vec::new(), waits_at: None, frames: Vec::new() };
        strand.enter(machine, kernel, arguments, None);
        strand.registers = machine.copy_registers()?;
        Ok(strand)
    }

    /// Runs up to the next collective op, or to the end.
    pub fn advance(&mut self, machine: &mut Machine<'a>, pauses: &Pauses) -> Ran {
        machine.spend(1)?;
        machine.thread = Some(self.thread.clone());
        machine.swap_registers(&mut self.registers);
        let ran = self.run(machine, pauses);
        machine.swap_registers(&mut self.registers);
        ran
    }

    fn run(&mut self, machine: &mut Machine<'a>, pauses: &Pauses) -> Ran {
        while let Some(frame) = self.frames.last_mut().filter(|_| self.waits_at.is_none()) {
            let op = machine.resume(&mut frame.cursor, &|op| pauses.place_of(op).is_some())?;
            match op {
                _ if is_collective(op) => self.waits_at = Some(op),
                _ if op.has(Traits::TERMINATOR) => self.leave(machine, op).map_err(|stop| stop.at(op))?,
                _ => self.open(machine, op).map_err(|stop| stop.at(op))?,
            }
        }
        Ok(())
    }

    /// An empty region is left at once.
    fn enter(&mut self, machine: &mut Machine<'a>, region: Region<'a>, arguments: Vec<Val>, range: Option<[i128; 3]>) {
        if let Some(entry) = region.entry() {
            machine.set_all(entry.arguments(), arguments);
            self.frames.push(Frame { region, cursor: Cursor::at_start(entry.id()), range });
        }
    }

    fn open(&mut self, machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
        if let Some(view) = op.cast::<scf::For>() {
            return self.start_trip(machine, op, range_of(machine, view)?, machine.get_all(view.inits()));
        }
        if let Some(view) = op.cast::<affine::For>() {
            let lower = extreme(machine, &view.lower_bound(), i64::max)?;
            let range = [lower, extreme(machine, &view.upper_bound(), i64::min)?, view.step()];
            return self.start_trip(machine, op, range.map(i128::from), machine.get_all(view.inits()));
        }
        let takes_first = match op.cast::<affine::If>() {
            Some(view) => holds(machine, view)?,
            None => !op.is(&scf::If) || machine.condition(op.operand(0))?,
        };
        let arguments = if op.is(&scf::While) { machine.get_all(op.operands()) } else { Vec::new() };
        self.enter(machine, op.region((!takes_first).into()), arguments, None);
        Ok(())
    }

    fn start_trip(&mut self, machine: &mut Machine<'a>, op: Op<'a>, range: [i128; 3], mut state: Vec<Val>) -> Ran {
        let [counter, upper, step] = range;
        if counter >= upper {
            return machine.give_all(op, state);
        }
        defined_if!(step > 0, "the step is {step}");
        let width = op.region(0).entry().map_or(64, |body| width_of(body.argument(0).ty()));
        state.insert(0, Val::Bits(counter as u64 & low_bits(width)));
        self.enter(machine, op.region(0), state, Some(range));
        Ok(())
    }

    fn leave(&mut self, machine: &mut Machine<'a>, terminator: Op<'a>) -> Ran {
        let frame = self.frames.pop().ok_or_else(|| Stop::unsupported("the thread is in no region"))?;
        let Some(owner) = frame.region.parent_op().filter(|_| !self.frames.is_empty()) else { return Ok(()) };
        let mut values = machine.get_all(terminator.operands());
        if let Some([counter, upper, step]) = frame.range {
            return self.start_trip(machine, owner, [counter + step, upper, step], values);
        }
        if terminator.is(&scf::Condition) {
            values.remove(0);
        }
        let repeats =
            owner.is(&scf::While) && (!terminator.is(&scf::Condition) || machine.condition(terminator.operand(0))?);
        if !repeats {
            return machine.give_all(owner, values);
        }
        self.enter(machine, owner.region(1 - frame.region.index()), values, None);
        Ok(())
    }
}
