//! The attributes of functions, calls and parameters.

use std::collections::BTreeMap;

use passlab_ir::{Attr, NamedAttr, Op};
use passlab_llvm::llvm::attrs::{ConstantRange, MemoryEffects, TargetFeatures, VScaleRange};

use crate::Exported;
use crate::spelling::{AsMutString, array_of, has, joined, keyword, put, quoted};
use crate::types::Types;

/// The attributes that take no value, in the order in which LLVM prints them.
const PLAIN: &str = "allocalign allocptr alwaysinline builtin cold convergent coro_only_destroy_when_complete \
    coro_elide_safe dead_on_return dead_on_unwind disable_sanitizer_instrumentation fn_ret_thunk_extern hot \
    hybrid_patchable immarg inreg inlinehint jumptable minsize mustprogress naked nest noalias nobuiltin nocallback \
    nocf_check nocreateundeforpoison nodivergencesource noduplicate noext nofree noimplicitfloat noinline nomerge \
    noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync noundef nounwind nonlazybind \
    nonnull null_pointer_is_valid optforfuzzing optdebug optsize optnone presplitcoroutine readnone readonly returned \
    returns_twice signext safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memtag \
    sanitize_memory sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread \
    sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp \
    swiftasync swifterror swiftself willreturn writable writeonly zeroext";
/// Those with a value, which follow.
const VALUED: &str = "byref byval elementtype inalloca preallocated sret align allockind allocsize captures \
    dereferenceable dereferenceable_or_null memory nofpclass alignstack uwtable vscale_range range";

/// The properties without a value, with what each is in LLVM.
const SWITCHES: [(&str, &str); 15] = [
    ("convergent", "convergent"),
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("optimize_none", "optnone"),
    ("arm_streaming", "aarch64_pstate_sm_enabled"),
    ("arm_locally_streaming", "aarch64_pstate_sm_body"),
    ("arm_streaming_compatible", "aarch64_pstate_sm_compatible"),
    ("arm_new_za", "aarch64_new_za"),
    ("arm_in_za", "aarch64_in_za"),
    ("arm_out_za", "aarch64_out_za"),
    ("arm_inout_za", "aarch64_inout_za"),
    ("arm_preserves_za", "aarch64_preserves_za"),
];

/// The properties that keep their names, but for dashes in place of underscores.
const SETTINGS: &str = "target_cpu tune_cpu prefer_vector_width reciprocal_estimates no_infs_fp_math no_nans_fp_math \
    no_signed_zeros_fp_math denormal_fp_math denormal_fp_math_f32 fp_contract instrument_function_entry \
    instrument_function_exit";

fn rank(name: &str) -> Option<usize> {
    PLAIN.split(' ').chain(VALUED.split(' ')).position(|known| known == name)
}

#[derive(Clone, Default)]
pub struct Attributes {
    /// The text of each that LLVM knows, by its rank.
    known: BTreeMap<usize, String>,
    strings: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Attributes {
    /// Adds one as LLVM spells it, such as `nounwind` or `align 8`. An unknown word becomes a string.
    pub fn add(&mut self, text: &str) {
        match rank(text.split(['(', ' ']).next().unwrap_or(text)) {
            Some(rank) => _ = self.known.insert(rank, text.into()),
            None => self.add_string(text.as_bytes(), b""),
        }
    }

    fn add_string(&mut self, key: &[u8], value: &[u8]) {
        self.strings.insert(key.into(), value.into());
    }

    /// Those that LLVM knows, as the comment ahead of a function lists them.
    pub fn known(&self) -> String {
        joined(self.known.values(), " ")
    }

    /// Each with a space ahead.
    pub fn after(&self) -> String {
        let mut text: String = self.known.values().flat_map(|attribute| [" ", attribute]).collect();
        for (key, value) in &self.strings {
            put!(text, " {}", quoted(key));
            if !value.is_empty() {
                put!(text, "={}", quoted(value));
            }
        }
        text
    }

    /// Each with a space after it.
    pub fn before(&self) -> String {
        self.known.values().flat_map(|attribute| [attribute, " "]).collect()
    }

    /// As they stand in an `attributes #0` line.
    pub fn in_group(&self) -> String {
        let mut group = self.clone();
        if let Some(stack) = rank("alignstack").and_then(|rank| group.known.get_mut(&rank)) {
            *stack = stack.replace('(', "=").replace(')', "");
        }
        group.after()
    }

    /// Those of an argument or a result. As in mlir-translate, others than these say nothing to LLVM.
    pub fn add_parameter(&mut self, entries: &[NamedAttr], types: &Types) {
        const EXPORTED: &str = "allocalign allocptr inreg nest noalias nofree nonnull noundef readnone readonly \
            returned signext writeonly zeroext byref byval elementtype inalloca preallocated sret align \
            dereferenceable dereferenceable_or_null alignstack nocapture range";
        for &NamedAttr { name, value } in entries {
            let Some(name) = name.strip_prefix("llvm.").filter(|name| EXPORTED.split(' ').any(|it| it == *name)) else {
                continue;
            };
            let bounds = value.parameters_of(&ConstantRange.def).unwrap_or_default();
            self.add(&match (value.as_type(), value.as_i64(), bounds) {
                _ if name == "nocapture" => "captures(none)".into(),
                (Some(ty), ..) => format!("{name}({})", types.text(ty)),
                (_, Some(0), _) => continue,
                (_, Some(number), _) if name == "align" => format!("align {number}"),
                (_, Some(number), _) => format!("{name}({number})"),
                (.., [lower, upper]) => {
                    let Some((lower, upper)) = lower.as_int().zip(upper.as_int()) else { continue };
                    format!("range(i{} {}, {})", lower.width(), lower.display_signed(), upper.display_signed())
                }
                _ => name.into(),
            });
        }
    }

    /// Those that a function or a call has as properties.
    pub fn add_properties(&mut self, op: Op<'_>) -> Exported {
        SWITCHES.iter().filter(|(property, _)| has(op, property)).for_each(|(_, attribute)| self.add(attribute));
        // As in mlir-translate, a declaration does not say how its function is compiled.
        let is_declaration = op.regions().any(|body| body.is_empty());
        for (property, value) in op.properties() {
            let parameters = |def| value.parameters_of(def).unwrap_or_default().iter();
            match property {
                "memory_effects" => self.add(&memory(&parameters(&MemoryEffects.def).collect::<Vec<_>>())),
                "vscale_range" if !is_declaration => {
                    let bounds = parameters(&VScaleRange.def).filter_map(|bound| bound.as_i64());
                    self.add(&format!("vscale_range({})", joined(bounds, ",")));
                }
                "target_features" => {
                    let features = joined(parameters(&TargetFeatures.def).filter_map(|it| it.as_string()), ",");
                    self.add_string(b"target-features", features.as_bytes());
                }
                "frame_pointer" => {
                    self.add_string(b"frame-pointer", keyword(op, property).unwrap_or_default().as_bytes())
                }
                "uwtable_kind" => match keyword(op, property).as_deref() {
                    Some("sync") => self.add("uwtable(sync)"),
                    Some("async") => self.add("uwtable"),
                    _ => {}
                },
                _ if !is_declaration && SETTINGS.split(' ').any(|setting| setting == property) => {
                    let text = value.as_string().unwrap_or_else(|| value.to_string().as_str().into());
                    self.add_string(property.replace('_', "-").as_bytes(), text.as_bytes());
                }
                "passthrough" | "target_specific_attrs" => {
                    array_of(op, property).iter().try_for_each(|&entry| self.pass_through(op, entry))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// `"name"` or `["name", "value"]`.
    fn pass_through(&mut self, op: Op<'_>, entry: Attr) -> Exported {
        let parts = match entry.as_array() {
            Some([key, value]) => key.as_string().zip(value.as_string()),
            _ => entry.as_string().map(|key| (key, "".into())),
        };
        let refusal = |why: &str| op.plain_error(format_args!("cannot pass {entry} through to LLVM: {why}"));
        let (key, value) = parts.ok_or_else(|| refusal("it is neither a string nor a pair of them"))?;
        match (rank(&key), VALUED.split(' ').any(|name| *name == *key)) {
            (None, _) => self.add_string(key.as_bytes(), value.as_bytes()),
            (_, false) if value.is_empty() => self.add(&key),
            (_, false) => return Err(refusal("it takes no value")),
            (_, true) => {
                let number = value.parse().map_err(|_| refusal("it takes a number"))?;
                self.add(&decode(&key, number).ok_or_else(|| refusal("it is no attribute of a function"))?);
            }
        }
        Ok(())
    }
}

/// An attribute from the number that LLVM packs its value into.
fn decode(name: &str, number: u64) -> Option<String> {
    let high = number >> 32;
    let low = number as u32;
    Some(match name {
        "alignstack" => format!("alignstack({number})"),
        "uwtable" => if number == 1 { "uwtable(sync)" } else { "uwtable" }.into(),
        "allocsize" if low == u32::MAX => format!("allocsize({high})"),
        "allocsize" | "vscale_range" => format!("{name}({high},{low})"),
        "allockind" => {
            let kinds = ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"].into_iter().enumerate();
            let set = kinds.filter(|(bit, _)| number >> bit & 1 == 1).map(|(_, kind)| kind);
            format!("allockind(\"{}\")", joined(set, ","))
        }
        _ => return None,
    })
}

/// Given the access to other memory, and then that to each named kind.
fn memory(accesses: &[&Attr]) -> String {
    let word = |access: &Attr| ["none", "read", "write", "readwrite"][access.as_i64().unwrap_or(3) as usize & 3];
    let other = accesses.first().map_or("readwrite", |access| word(access));
    let kinds = ["argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"];
    let named = kinds.into_iter().zip(accesses.iter().skip(1)).filter(|(_, access)| word(access) != other);
    let mut parts: Vec<_> = named.map(|(kind, access)| format!("{kind}: {}", word(access))).collect();
    if other != "none" || parts.is_empty() {
        parts.insert(0, other.into());
    }
    format!("memory({})", parts.join(", "))
}
