//! The enums and flags that `llvm` ops hold.

use passlab_ir::{Attr, Type, enum_attr, enum_property, flags_attr, property_kinds};

flags_attr! {
    /// What a floating-point op may assume, or get slightly wrong.
    pub FastMath "LLVM fastmath flags": Angled("llvm.fastmath"), ", " {
        NONE = 0 "none", NNAN = 1 "nnan", NINF = 2 "ninf", NSZ = 4 "nsz", ARCP = 8 "arcp", CONTRACT = 16 "contract",
        AFN = 32 "afn", REASSOC = 64 "reassoc", FAST = 127 "fast",
    }

    /// The kinds of wrapping that make an integer op's result poison. An op holds them as [`OverflowBits`].
    pub Overflow "LLVM integer overflow flags": Angled("llvm.overflow"), ", " {
        NONE = 0 "none", NSW = 1 "nsw", NUW = 2 "nuw",
    }

    /// The kinds of wrapping that make a computed address poison.
    pub NoWrap "LLVM getelementptr flags": Integer(32), "|" {
        NONE = 0 "none", INBOUNDS_FLAG = 1 "inbounds_flag", NUSW = 2 "nusw", NUW = 4 "nuw", INBOUNDS = 3 "inbounds",
    }
}

property_kinds! {
    pub OverflowBits "LLVM integer overflow flags": Overflow {
        Typed(Type::I32),
        |attr| Overflow::read(attr).or_else(|| Some(Overflow { bits: attr.as_i64().filter(|bits| bits >> 2 == 0)? as u64 })),
        |flags| Attr::integer(Type::I32, flags.bits as i64),
    }
}

enum_attr! {
    /// What `llvm.icmp` asks.
    pub IntPredicate "llvm.icmp comparison predicate": Integer(64) {
        Eq = 0 "eq", Ne = 1 "ne", Slt = 2 "slt", Sle = 3 "sle", Sgt = 4 "sgt", Sge = 5 "sge",
        Ult = 6 "ult", Ule = 7 "ule", Ugt = 8 "ugt", Uge = 9 "uge",
    }

    /// What `llvm.fcmp` asks.
    pub FloatPredicate "llvm.fcmp comparison predicate": Integer(64) {
        False = 0 "_false", Oeq = 1 "oeq", Ogt = 2 "ogt", Oge = 3 "oge", Olt = 4 "olt", Ole = 5 "ole", One = 6 "one",
        Ord = 7 "ord", Ueq = 8 "ueq", Ugt = 9 "ugt", Uge = 10 "uge", Ult = 11 "ult", Ule = 12 "ule", Une = 13 "une",
        Uno = 14 "uno", True = 15 "_true",
    }

    /// How `llvm.atomicrmw` combines the value in memory with its operand.
    pub AtomicBinOp "llvm.atomicrmw binary operations": Integer(64) {
        Xchg = 0 "xchg", Add = 1 "add", Sub = 2 "sub", And = 3 "_and", Nand = 4 "nand", Or = 5 "_or", Xor = 6 "_xor",
        Max = 7 "max", Min = 8 "min", UMax = 9 "umax", UMin = 10 "umin", FAdd = 11 "fadd", FSub = 12 "fsub",
        FMax = 13 "fmax", FMin = 14 "fmin", UIncWrap = 15 "uinc_wrap", UDecWrap = 16 "udec_wrap",
        USubCond = 17 "usub_cond", USubSat = 18 "usub_sat", FMaximum = 19 "fmaximum", FMinimum = 20 "fminimum",
    }

    /// How an access to memory is ordered with those of other threads.
    #[derive(PartialOrd)]
    pub AtomicOrdering "Atomic ordering for LLVM's memory model": Integer(64) {
        NotAtomic = 0 "not_atomic", Unordered = 1 "unordered", Monotonic = 2 "monotonic", Acquire = 4 "acquire",
        Release = 5 "release", AcqRel = 6 "acq_rel", SeqCst = 7 "seq_cst",
    }

    /// How the linker treats a symbol.
    pub Linkage "LLVM Linkage specification": Angled("llvm.linkage") {
        External = 0 "external", AvailableExternally = 1 "available_externally", Linkonce = 2 "linkonce",
        LinkonceOdr = 3 "linkonce_odr", Weak = 4 "weak", WeakOdr = 5 "weak_odr", Appending = 6 "appending",
        Internal = 7 "internal", Private = 8 "private", ExternWeak = 9 "extern_weak", Common = 10 "common",
    }

    /// Whether other shared objects see a symbol.
    pub LinkVisibility "LLVM GlobalValue Visibility": Integer(64) {
        Default = 0 "", Hidden = 1 "hidden", Protected = 2 "protected",
    }

    /// Where the address of a symbol carries no meaning.
    pub UnnamedAddr "LLVM GlobalValue UnnamedAddr": Integer(64) {
        None = 0 "", Local = 1 "local_unnamed_addr", Global = 2 "unnamed_addr",
    }

    /// Whether a call reuses its caller's frame.
    pub TailCallKind "LLVM Calling Convention specification": Angled("llvm.tailcallkind") {
        None = 0 "none", Tail = 1 "tail", MustTail = 2 "musttail", NoTail = 3 "notail",
    }
}

/// Declares kinds of property whose cases no code tells apart. An accessor gives the number of the case.
macro_rules! opaque_enums {
    ($($name:ident $description:literal: $storage:ident($of:expr), $separator:expr, $cases:expr;)*) => {$(
        #[doc = $description]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name {
            pub case: u64,
        }

        enum_property! {
            pub $name $description, $storage($of), $separator, $cases, |case| Some(Self { case }), |value| value.case
        }
    )*};
}

opaque_enums! {
    CConv "LLVM Calling Convention specification": Angled("llvm.cconv"), None, [
        ("ccc", 0), ("fastcc", 8), ("coldcc", 9), ("cc_10", 10), ("cc_11", 11), ("anyregcc", 13),
        ("preserve_mostcc", 14), ("preserve_allcc", 15), ("swiftcc", 16), ("cxx_fast_tlscc", 17), ("tailcc", 18),
        ("cfguard_checkcc", 19), ("swifttailcc", 20), ("x86_stdcallcc", 64), ("x86_fastcallcc", 65),
        ("arm_apcscc", 66), ("arm_aapcscc", 67), ("arm_aapcs_vfpcc", 68), ("msp430_intrcc", 69),
        ("x86_thiscallcc", 70), ("ptx_kernelcc", 71), ("ptx_devicecc", 72), ("spir_funccc", 75), ("spir_kernelcc", 76),
        ("intel_ocl_bicc", 77), ("x86_64_sysvcc", 78), ("win64cc", 79), ("x86_vectorcallcc", 80), ("hhvmcc", 81),
        ("hhvm_ccc", 82), ("x86_intrcc", 83), ("avr_intrcc", 84), ("avr_signalcc", 85), ("avr_builtincc", 86),
        ("amdgpu_vscc", 87), ("amdgpu_gscc", 88), ("amdgpu_pscc", 89), ("amdgpu_cscc", 90), ("amdgpu_kernelcc", 91),
        ("x86_regcallcc", 92), ("amdgpu_hscc", 93), ("msp430_builtincc", 94), ("amdgpu_lscc", 95), ("amdgpu_escc", 96),
        ("aarch64_vectorcallcc", 97), ("aarch64_sve_vectorcallcc", 98), ("wasm_emscripten_invokecc", 99),
        ("amdgpu_gfxcc", 100), ("m68k_intrcc", 101),
    ];
    FramePointerKind "LLVM frame pointer kind": Angled("llvm.framePointerKind"), None,
        [("none", 0), ("non-leaf", 1), ("all", 2), ("reserved", 3), ("non-leaf-no-reserve", 4)];
    UwTableKind "LLVM unwind table kind": Angled("llvm.uwtableKind"), None, [("none", 0), ("sync", 1), ("async", 2)];
    AsmDialect "ATT (0) or Intel (1) asm dialect": Integer(64), None, [("att", 0), ("intel", 1)];
    ComdatKind "LLVM Comdat Types": Integer(64), None,
        [("any", 0), ("exactmatch", 1), ("largest", 2), ("nodeduplicate", 3), ("samesize", 4)];
    RoundingMode "LLVM Rounding Mode whose minimum value is 0": Integer(64), None,
        [("towardzero", 0), ("tonearest", 1), ("upward", 2), ("downward", 3), ("tonearestaway", 4), ("dynamic", 7)];
    ExceptionBehavior "LLVM Exception Behavior": Integer(64), None, [("ignore", 0), ("maytrap", 1), ("strict", 2)];
}

impl CConv {
    /// The convention of C.
    pub const C: Self = Self { case: 0 };
}
