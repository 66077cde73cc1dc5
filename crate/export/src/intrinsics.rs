//! What LLVM knows of its intrinsics: the types in their names, and their attributes.

use std::sync::LazyLock;

use passlab_ir::Type;
use passlab_llvm::llvm::types::Struct;
use rustc_hash::FxHashMap;

use crate::attributes::Attributes;
use crate::types::mangled;

const PURE: &str = "nocallback;nofree;nosync;nounwind;speculatable;willreturn;memory(none)";
const TOTAL: &str = "nocallback;nocreateundeforpoison;nofree;nosync;nounwind;speculatable;willreturn;memory(none)";
const MAY_TRAP: &str = "nocallback;nofree;nosync;nounwind;willreturn;memory(none)";
const ORDERED: &str = "nocallback;nofree;nosync;nounwind;willreturn";
const READS: &str = "nocallback;nofree;nosync;nounwind;willreturn;memory(argmem: read)";
const WRITES: &str = "nocallback;nofree;nosync;nounwind;willreturn;memory(argmem: write)";
const UPDATES: &str = "nocallback;nofree;nosync;nounwind;willreturn;memory(argmem: readwrite)";
const HIDDEN: &str = "nocallback;nofree;nosync;nounwind;willreturn;memory(inaccessiblemem: readwrite)";
const STRICT: &str = "nocallback;nofree;nosync;nounwind;strictfp;willreturn;memory(inaccessiblemem: readwrite)";
const COPIES: &str = "nocallback;nofree;nounwind;willreturn;memory(argmem: readwrite)";
const TRAPS: &str = "cold;noreturn;nounwind;memory(inaccessiblemem: write)";

/// Names; the types that follow the name; the attributes of the function; and those of each parameter.
///
/// A type is `r` for the result, `a` or `b` for a field of it, or a parameter's index. A parameter's attributes are
/// letters, as [`Intrinsic::parameter`] reads them.
#[rustfmt::skip]
const TABLE: &[(&str, &str, &str, &str)] = &[
    ("sqrt exp exp2 exp10 log log2 log10 fabs ceil floor round roundeven trunc rint nearbyint sin cos pow copysign \
      maxnum minnum maximum minimum fma fmuladd ctpop bitreverse bswap smax smin umax umin sadd.sat uadd.sat ssub.sat \
      usub.sat fshl fshr sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow \
      smul.with.overflow umul.with.overflow", "0", TOTAL, ""),
    ("powi ldexp ptrmask", "01", TOTAL, ""),
    ("frexp", "ab", TOTAL, ""),
    ("lround llround lrint llrint scmp ucmp", "r0", TOTAL, ""),
    ("is.fpclass", "0", TOTAL, ",i"),
    ("tan asin acos atan sinh cosh tanh atan2 sincos sshl.sat ushl.sat strip.invariant.group vector.deinterleave2 \
      vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor vector.reduce.smax \
      vector.reduce.smin vector.reduce.umax vector.reduce.umin vector.reduce.fmax vector.reduce.fmin \
      vector.reduce.fmaximum vector.reduce.fminimum", "0", PURE, ""),
    ("ctlz cttz abs", "0", PURE, ",i"),
    ("threadlocal.address", "0", PURE, "p"),
    ("vector.reduce.fadd vector.reduce.fmul vp.reduce.add vp.reduce.mul vp.reduce.and vp.reduce.or vp.reduce.xor \
      vp.reduce.smax vp.reduce.smin vp.reduce.umax vp.reduce.umin vp.reduce.fadd vp.reduce.fmul vp.reduce.fmax \
      vp.reduce.fmin", "1", PURE, ""),
    ("vscale vector.interleave2 vp.add vp.sub vp.mul vp.ashr vp.lshr vp.shl vp.or vp.and vp.xor vp.smax vp.smin \
      vp.umax vp.umin vp.fadd vp.fsub vp.fmul vp.fdiv vp.frem vp.fneg vp.fma vp.fmuladd vp.select vp.merge",
     "r", PURE, ""),
    ("get.active.lane.mask vp.trunc vp.zext vp.sext vp.fptrunc vp.fpext vp.fptoui vp.fptosi vp.uitofp vp.sitofp \
      vp.ptrtoint vp.inttoptr", "r0", PURE, ""),
    ("vector.insert", "r1", PURE, ",,i"),
    ("vector.extract", "r0", PURE, ",i"),
    ("matrix.multiply", "r01", PURE, ",,i,i,i"),
    ("matrix.transpose", "r", PURE, ",i,i"),
    ("expect stepvector vp.sdiv vp.udiv vp.srem vp.urem", "r", MAY_TRAP, ""),
    ("ssa.copy", "r", MAY_TRAP, "="),
    ("expect.with.probability", "r", MAY_TRAP, ",,i"),
    ("donothing", "", MAY_TRAP, ""),
    ("is.constant", "0", "convergent;nocallback;nofree;nosync;nounwind;willreturn;memory(none)", ""),
    ("experimental.constrained.fptrunc experimental.constrained.fpext experimental.constrained.uitofp \
      experimental.constrained.sitofp", "r0", STRICT, ""),

    ("memcpy memcpy.inline", "012", COPIES, "awc,arc,,i"),
    ("memmove", "012", COPIES, "wc,rc,,i"),
    ("memset memset.inline", "02", "nocallback;nofree;nounwind;willreturn;memory(argmem: write)", "wc,,,i"),
    ("lifetime.start lifetime.end", "0", UPDATES, "c"),
    ("invariant.start", "1", UPDATES, "i,c"),
    ("invariant.end", "2", UPDATES, ",i,c"),
    ("launder.invariant.group", "0",
     "nocallback;nofree;nosync;nounwind;speculatable;willreturn;memory(inaccessiblemem: readwrite)", ""),
    ("prefetch", "0",
     "nocallback;nofree;nosync;nounwind;willreturn;memory(argmem: readwrite, inaccessiblemem: readwrite)", "rc,i,i,i"),
    ("stacksave", "r", ORDERED, ""),
    ("stackrestore va_start va_end va_copy", "0", ORDERED, ""),
    ("masked.load vp.load", "r0", READS, "c"),
    ("masked.store vp.store", "01", WRITES, ",c"),
    ("masked.gather", "r0", "nocallback;nofree;nosync;nounwind;willreturn;memory(read)", ""),
    ("masked.scatter", "01", "nocallback;nofree;nosync;nounwind;willreturn;memory(write)", ""),
    ("masked.expandload", "r", "nocallback;nofree;nosync;nounwind;willreturn;memory(read)", "c"),
    ("masked.compressstore", "0", WRITES, ",c"),
    ("experimental.vp.strided.load", "r01", READS, "c"),
    ("experimental.vp.strided.store", "012", WRITES, ",c"),
    ("matrix.column.major.load", "r1", READS, "c,,i,i,i"),
    ("matrix.column.major.store", "02", WRITES, ",wc,,i,i,i"),

    ("assume", "", "nocallback;nofree;nosync;nounwind;willreturn;memory(inaccessiblemem: write)", "u"),
    ("experimental.noalias.scope.decl", "", HIDDEN, ""),
    ("var.annotation ptr.annotation annotation", "01", HIDDEN, ""),
    ("trap", "", TRAPS, ""),
    ("ubsantrap", "", TRAPS, "i"),
    ("debugtrap coro.suspend coro.end", "", "nounwind", ""),
    ("eh.typeid.for", "0", "nounwind;memory(none)", ""),
    ("coro.size coro.align", "r", "nounwind;memory(none)", ""),
    ("coro.promise", "", "nounwind;memory(none)", "c"),
    ("coro.id", "", READS, ",n,rc"),
    ("coro.begin", "", "nounwind", ",w"),
    ("coro.free", "", "nounwind;memory(argmem: read)", ",rc"),
    ("coro.save", "", "nomerge;nounwind", ""),
    ("coro.resume", "", "", ""),
];

#[derive(Clone, Copy)]
pub struct Intrinsic {
    /// Without `llvm.`.
    pub name: &'static str,
    overloads: &'static str,
    function: &'static str,
    parameters: &'static str,
}

static BY_NAME: LazyLock<FxHashMap<&str, Intrinsic>> = LazyLock::new(|| {
    let row = |&(names, overloads, function, parameters): &(&'static str, _, _, _)| {
        names.split(' ').map(move |name| (name, Intrinsic { name, overloads, function, parameters }))
    };
    TABLE.iter().flat_map(row).collect()
});

impl Intrinsic {
    /// By a name after `llvm.`, which may end in types.
    pub fn find(name: &str) -> Option<Self> {
        let is_type = |part: &str| {
            let rest = ["nxv", "bf", "v", "i", "f", "p"].iter().find_map(|prefix| part.strip_prefix(prefix));
            rest.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        };
        let stems =
            std::iter::successors(Some(name), |name| name.rsplit_once('.').filter(|it| is_type(it.1)).map(|it| it.0));
        stems.into_iter().find_map(|stem| BY_NAME.get(stem).copied())
    }

    /// `None` if the call lacks a type that the name needs.
    pub fn full_name(self, result: Option<Type>, arguments: &[Type]) -> Option<String> {
        self.overloads.bytes().try_fold(format!("llvm.{}", self.name), |name, code| {
            let ty = match code {
                b'r' => result?,
                b'a' | b'b' => Struct::of(result?)?.field((code - b'a').into())?,
                _ => *arguments.get(usize::from(code - b'0'))?,
            };
            Some(format!("{name}.{}", mangled(ty)))
        })
    }

    pub fn attributes(self) -> Attributes {
        let mut attributes = Attributes::default();
        self.function.split_terminator(';').for_each(|attribute| attributes.add(attribute));
        attributes
    }

    pub fn parameter(self, index: usize) -> Attributes {
        let mut attributes = Attributes::default();
        for letter in self.parameters.split(',').nth(index).unwrap_or("").chars() {
            attributes.add(match letter {
                'a' => "noalias",
                'c' => "captures(none)",
                'i' => "immarg",
                'n' => "readnone",
                'p' => "nonnull",
                'r' => "readonly",
                'u' => "noundef",
                'w' => "writeonly",
                _ => "returned",
            });
        }
        attributes
    }

    pub fn result(self, ty: Option<Type>) -> Attributes {
        let mut attributes = Attributes::default();
        match (self.name, ty.and_then(|ty| ty.element_or_self().width())) {
            ("threadlocal.address", _) => attributes.add("nonnull"),
            ("scmp" | "ucmp", Some(width)) => {
                attributes.add(&format!("range(i{width} -1, {})", if width == 2 { -2 } else { 2 }));
            }
            _ => {}
        }
        attributes
    }
}
