//! What text that does not parse really is: another language, an older spelling, a slip, or a dialect that we lack.

use passlab_ir::Context;

/// The dialects of MLIR 22.
const UPSTREAM_DIALECTS: &str = "acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf \
    complex dlti emitc func gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr \
    quant rocdl scf shape shard smt sparse_tensor spirv tensor tosa transform ub vector wasmssa x86vector xegpu xevm";

/// A dialect that we have only some ops of, and whose other ops mean nothing if they are kept as text.
const PARTIAL_DIALECT: &str = "transform";

const MAX_SLIPS: usize = 2;

/// The dialects that took over the ops of `std`. Where several have an op of one name, the first one's is the heir.
const HEIRS_OF_STD: [&str; 6] = ["arith", "func", "cf", "memref", "math", "tensor"];

/// Ops whose names changed by more than a move out of `std`.
const RENAMED: &[(&str, &str)] = &[
    ("and", "arith.andi"),
    ("or", "arith.ori"),
    ("xor", "arith.xori"),
    ("divi_signed", "arith.divsi"),
    ("divi_unsigned", "arith.divui"),
    ("remi_signed", "arith.remsi"),
    ("remi_unsigned", "arith.remui"),
    ("ceildivi_signed", "arith.ceildivsi"),
    ("floordivi_signed", "arith.floordivsi"),
    ("shift_left", "arith.shli"),
    ("shift_right_signed", "arith.shrsi"),
    ("shift_right_unsigned", "arith.shrui"),
    ("sexti", "arith.extsi"),
    ("zexti", "arith.extui"),
    ("fpext", "arith.extf"),
    ("fptrunc", "arith.truncf"),
    ("memref_cast", "memref.cast"),
    ("tensor_cast", "tensor.cast"),
    ("extract_element", "tensor.extract"),
    ("builtin.func", "func.func"),
    ("arith.maxf", "arith.maximumf"),
    ("arith.minf", "arith.minimumf"),
    ("math.abs", "math.absf"),
    ("loop.for", "scf.for"),
    ("loop.if", "scf.if"),
    ("loop.parallel", "scf.parallel"),
    ("scf.foreach_thread", "scf.forall"),
    ("linalg.init_tensor", "tensor.empty"),
    ("linalg.pad_tensor", "tensor.pad"),
];

const UNKNOWN_SYNTAX: &str =
    "its ops can be read with --allow-unknown-syntax, or in the generic form with --allow-unregistered-dialect";

/// What a whole text is, if its first lines show that it is not MLIR's text.
pub(super) fn other_language(text: &str) -> Option<&'static str> {
    let is_bytecode = text.strip_prefix("ML").is_some_and(|rest| {
        let mut next = rest.chars();
        next.next().is_some_and(|second| !second.is_ascii()) && next.next() == Some('R')
    });
    if is_bytecode {
        return Some("this is MLIR bytecode, and only text is read; `mlir-opt file.mlirbc` prints it as text");
    }
    let openings = ["; ModuleID", "source_filename =", "target datalayout", "target triple", "define ", "declare "];
    let first_code =
        text.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with([';', '@', '%']));
    let mut lines = text.trim_start().lines().next().into_iter().chain(first_code);
    lines
        .any(|line| openings.iter().any(|opening| line.starts_with(opening)))
        .then_some("this is LLVM IR, not MLIR; `mlir-translate --import-llvm` turns it into MLIR's llvm dialect")
}

/// What the character that opens `rest` is, and what to write in its place.
pub(super) fn stray_character(rest: &str) -> Option<String> {
    let character = rest.chars().next()?;
    let what = match character {
        '`' if rest.starts_with("```") => return Some("this is a Markdown code fence; delete the line".into()),
        ';' => return Some("MLIR has no semicolons, and its comments start with //".into()),
        '\'' => return Some("strings take double quotes".into()),
        '\u{1b}' => return Some("this is a terminal's colour code; save the text without colours".into()),
        '\u{fffd}' => return Some("these bytes are not UTF-8; save the file as UTF-8".into()),
        _ if character.is_ascii() => return None,
        '\u{a0}' | '\u{202f}' => "a no-break space; write a plain space",
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => "an invisible character; delete it",
        '\u{2018}'..='\u{201f}' => "a curly quotation mark; write a straight \"",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "a typographic dash; write a plain -",
        '→' => "an arrow; write ->",
        '×' => "a multiplication sign; write x",
        '…' => "an ellipsis; part of the text was left out",
        _ if character.is_whitespace() => "a special space; write a plain space",
        _ => "not ASCII, so it may stand only in a string or a comment",
    };
    Some(format!("U+{:04X} is {what}", u32::from(character)))
}

/// Why no registered op is called `name`, and the way out.
pub(super) fn unknown_op(context: &Context, name: &str) -> Option<String> {
    let bare = name.strip_prefix("std.").unwrap_or(name);
    let renamed = RENAMED.iter().find(|(old, _)| *old == bare).map(|(_, new)| *new);
    let moved = || HEIRS_OF_STD.iter().find_map(|dialect| Some(context.op(&format!("{dialect}.{bare}"))?.name));
    if let Some(current) = renamed.or_else(moved) {
        return Some(format!("it is spelled '{current}'"));
    }
    let slip = nearest_op(context, name).map(|nearest| format!("did you mean '{nearest}'?"));
    match name.split_once('.') {
        Some((PARTIAL_DIALECT, _)) => {
            let fact = format!("MLIR's '{PARTIAL_DIALECT}' dialect has ops that passlab does not implement");
            Some(slip.map_or(fact.clone(), |slip| format!("{fact}; if this is not one, {slip}")))
        }
        Some((dialect, _)) if context.dialect(dialect).is_some_and(|known| known.is_partial) => {
            let fact = format!("passlab implements a part of the '{dialect}' dialect; the rest of {UNKNOWN_SYNTAX}");
            Some(slip.unwrap_or(fact))
        }
        Some((dialect, _)) if context.dialect(dialect).is_none() => Some(match missing_dialect(dialect) {
            Some(fact) => format!("{fact}; {UNKNOWN_SYNTAX}"),
            None => slip.unwrap_or_else(|| format!("passlab has no dialect '{dialect}'; {UNKNOWN_SYNTAX}")),
        }),
        _ => slip,
    }
}

/// That MLIR has `dialect`, which is not registered here, if it does.
pub(super) fn missing_dialect(dialect: &str) -> Option<String> {
    is_upstream(dialect).then(|| format!("'{dialect}' is a dialect of MLIR that passlab does not implement"))
}

pub(super) fn is_upstream(dialect: &str) -> bool {
    UPSTREAM_DIALECTS.split_whitespace().any(|known| known == dialect)
}

/// The registered op whose name is closest to `name`, and close enough for a slip.
fn nearest_op(context: &Context, name: &str) -> Option<&'static str> {
    let names = context.dialects().flat_map(|dialect| dialect.all_ops()).map(|def| def.name);
    let close = names.filter(|known| known.len().abs_diff(name.len()) <= MAX_SLIPS);
    let (distance, nearest) = close.map(|known| (strsim::osa_distance(known, name), known)).min()?;
    (distance <= MAX_SLIPS).then_some(nearest)
}
