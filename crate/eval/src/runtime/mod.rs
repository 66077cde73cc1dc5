//! The functions that a program may declare and call: the runner's utilities, and a little of the C library.

pub(crate) mod format;
mod print;

pub use format::scientific;

use passlab_ir::{Float, FloatKind, Op, Type};
pub(crate) use print::print_vector;

use crate::machine::{Lifetime, Machine, Memref, Ran, Site, Stop, StopKind, Val, never_set, sign_extended, width_of};
use crate::meanings::scalar::combiner;

/// A call of a function that has no body.
pub(crate) struct Request<'r, 'a> {
    pub name: &'r str,
    pub op: Op<'a>,
    pub arguments: &'r [Val],
    pub types: &'r [Type],
}

impl Request<'_, '_> {
    fn argument(&self, at: usize) -> Ran<&Val> {
        self.arguments.get(at).ok_or_else(|| Stop::undefined(format_args!("@{} is given too few arguments", self.name)))
    }

    fn bits(&self, at: usize) -> Ran<u64> {
        self.argument(at)?.bits().ok_or_else(never_set)
    }

    /// An integer for the function to return, in whatever type it was declared with.
    fn returning(&self, number: i64) -> Option<Val> {
        Some(Val::of_int(passlab_ir::Int::from_i64(width_of(self.op.results().get(0)?.ty()), number)))
    }

    /// A memref of any rank, as a `func.call`, an `llvm.call` or a call through the C interface passes it. `at` moves on.
    fn memref(&self, machine: &mut Machine<'_>, at: &mut usize) -> Ran<Memref> {
        *at += 1;
        match self.argument(*at - 1)? {
            Val::Memref(memref) => Ok((**memref).clone()),
            Val::Tensor(_) => Err(Stop::unsupported("a tensor has no memory to pass")),
            address if passlab_llvm::llvm::types::is_pointer(self.types[*at - 1]) => {
                let storage = machine.storage(passlab_llvm::llvm::types::structure(&[Type::I64; 2]))?;
                let unranked = machine.memory.load(address.bits().ok_or_else(never_set)?, &storage)?;
                machine.load_descriptor(&unranked.part(0), &unranked.part(1))
            }
            rank => {
                *at += 1;
                machine.load_descriptor(rank, self.argument(*at - 1)?)
            }
        }
    }
}

/// Gives the function's result, if it has one.
pub(crate) fn call<'a>(machine: &mut Machine<'a>, request: &Request<'_, 'a>) -> Ran<Option<Val>> {
    let name = request.name.trim_start_matches("_mlir_ciface_");
    let name = name.trim_start_matches("_mlir_memref_to_llvm_");
    let allocate = |machine: &mut Machine<'a>, bytes: u64| {
        machine.spend(bytes.min(1 << 31) / 256)?;
        machine.memory.allocate(bytes, Lifetime::Heap, Some(Site::of(request.op)))
    };
    let address = match name {
        "malloc" | "alloc" | "mlirAlloc" => allocate(machine, request.bits(0)?)?,
        "aligned_alloc" | "mlirAlignedAlloc" => allocate(machine, request.bits(1)?)?,
        "calloc" => {
            let bytes = request.bits(0)?.saturating_mul(request.bits(1)?);
            let address = allocate(machine, bytes)?;
            machine.memory.fill(address, bytes, Some(0)).map(|()| address)?
        }
        "realloc" => {
            let [old, bytes] = [request.bits(0)?, request.bits(1)?];
            let address = allocate(machine, bytes)?;
            let kept = machine.memory.starting_at(old).map_or(0, |(_, size)| size.min(bytes));
            machine.memory.copy(address, old, kept)?;
            free(machine, old).map(|()| address)?
        }
        "memcpy" | "memmove" => {
            machine.memory.copy(request.bits(0)?, request.bits(1)?, request.bits(2)?).and(request.bits(0))?
        }
        "memset" => machine
            .memory
            .fill(request.bits(0)?, request.bits(2)?, Some(request.bits(1)? as u8))
            .and(request.bits(0))?,
        _ => return other(machine, name, request),
    };
    Ok(Some(Val::Bits(address)))
}

fn free(machine: &mut Machine<'_>, address: u64) -> Ran {
    if address == 0 { Ok(()) } else { machine.memory.free(address) }
}

fn other<'a>(machine: &mut Machine<'a>, name: &str, request: &Request<'_, 'a>) -> Ran<Option<Val>> {
    let done = |()| None;
    match name {
        "free" | "mlirFree" | "mlirAlignedFree" => free(machine, request.bits(0)?).map(done),
        "memrefCopy" => {
            let mut at = 1;
            let [from, to] = [request.memref(machine, &mut at)?, request.memref(machine, &mut at)?];
            machine.copy_memref(&from, &to, request.bits(0)?).map(done)
        }
        "strlen" => Ok(request.returning(machine.memory.c_string(request.bits(0)?)?.len() as i64)),
        "abs" | "labs" | "llabs" => {
            Ok(request
                .returning(sign_extended(request.bits(0)?, width_of(request.types[0]).clamp(1, 64)).wrapping_abs()))
        }
        "abort" => Err(Stop::new(StopKind::Aborted, &"the program aborted")),
        "exit" => {
            let status = request.bits(0)? as i32;
            Err(Stop::new(StopKind::Exited(status), &format_args!("the program exited with status {status}")))
        }
        // Each step takes a nanosecond, so that a run is the same every time.
        "rtclock" | "nanoTime" => {
            machine.reads_clock = true;
            let seconds = Val::of_float(Float::from_f64(FloatKind::F64, machine.steps() as f64 / 1e9));
            Ok(if name == "rtclock" { Some(seconds) } else { request.returning(machine.steps() as i64) })
        }
        // That goes to standard error, and is about a clock that is not real.
        "printFlops" => Ok(request.returning(0)),
        "fflush" => {
            machine.flush();
            Ok(request.returning(0))
        }
        _ => match print::call(machine, name, request)? {
            Some(length) => Ok(request.returning(length as i64)),
            None => of_libm(machine, name, request).map(Some),
        },
    }
}

/// A function of libm is the `math` op of its name.
fn of_libm(machine: &mut Machine<'_>, name: &str, request: &Request<'_, '_>) -> Ran<Val> {
    let lacking = || {
        Stop::unsupported(format_args!("@{} has no body, and is not a function that passlab provides", request.name))
    };
    let ty = *request.types.first().filter(|ty| ty.is_float()).ok_or_else(lacking)?;
    let stem = if ty == Type::F32 { name.strip_suffix('f').ok_or_else(lacking)? } else { name };
    let (op, count) = match stem {
        "fabs" => ("math.absf".into(), 1),
        "rint" | "nearbyint" => ("math.roundeven".into(), 1),
        "pow" => ("math.powf".into(), 2),
        "fmod" => ("arith.remf".into(), 2),
        "fmax" => ("arith.maxnumf".into(), 2),
        "fmin" => ("arith.minnumf".into(), 2),
        "atan2" | "copysign" => (format!("math.{stem}"), 2),
        "fma" => ("math.fma".into(), 3),
        "fpowi" | "ipowi" | "clampf" | "sincos" | "ctlz" | "cttz" | "ctpop" => return Err(lacking()),
        _ => (format!("math.{stem}"), 1),
    };
    request.argument(count - 1)?;
    machine.rounds_freely = true;
    combiner(&op, ty).map_err(|_| lacking())?(request.arguments)
}
