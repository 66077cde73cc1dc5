//! What an instruction tells LLVM's optimizer: of aliasing, loops and likely branches.

use passlab_ir::{Attr, AttrKind, Op, Type};
use passlab_llvm::llvm::attrs::{
    AliasScope, AliasScopeDomain, Dereferenceable, MmraTag, Record, TbaaMember, TbaaRoot, TbaaTag, TbaaType, loops,
};

use super::{Metadata, Node, string};
use crate::mark::Mark;
use crate::spelling::{AsMutString, array_of, has, put};

/// How a field of a hint for a loop is written.
#[derive(Clone, Copy)]
enum Hint {
    /// The name alone, if the field is true.
    Present,
    Flag,
    /// The opposite of the field.
    Enable,
    /// The name with `.disable` or `.enable` after it.
    Either,
    Count,
    Followup,
}

/// A field of the annotation, the record in it, and that one's fields with their names in LLVM after `llvm.`.
type Hints = (&'static str, &'static Record, &'static [(&'static str, Hint, &'static str)]);

#[rustfmt::skip]
static HINTS: &[Hints] = &[
    ("", &loops::Annotation, &[
        ("disableNonforced", Hint::Present, "loop.disable_nonforced"),
        ("mustProgress", Hint::Present, "loop.mustprogress"),
        ("isVectorized", Hint::Count, "loop.isvectorized"),
    ]),
    ("vectorize", &loops::Vectorize, &[
        ("disable", Hint::Enable, "loop.vectorize.enable"),
        ("predicateEnable", Hint::Flag, "loop.vectorize.predicate.enable"),
        ("scalableEnable", Hint::Flag, "loop.vectorize.scalable.enable"),
        ("width", Hint::Count, "loop.vectorize.width"),
        ("followupVectorized", Hint::Followup, "loop.vectorize.followup_vectorized"),
        ("followupEpilogue", Hint::Followup, "loop.vectorize.followup_epilogue"),
        ("followupAll", Hint::Followup, "loop.vectorize.followup_all"),
    ]),
    ("interleave", &loops::Interleave, &[("count", Hint::Count, "loop.interleave.count")]),
    ("unroll", &loops::Unroll, &[
        ("disable", Hint::Either, "loop.unroll"),
        ("count", Hint::Count, "loop.unroll.count"),
        ("runtimeDisable", Hint::Flag, "loop.unroll.runtime.disable"),
        ("full", Hint::Present, "loop.unroll.full"),
        ("followupUnrolled", Hint::Followup, "loop.unroll.followup_unrolled"),
        ("followupRemainder", Hint::Followup, "loop.unroll.followup_remainder"),
        ("followupAll", Hint::Followup, "loop.unroll.followup_all"),
    ]),
    ("unrollAndJam", &loops::UnrollAndJam, &[
        ("disable", Hint::Either, "loop.unroll_and_jam"),
        ("count", Hint::Count, "loop.unroll_and_jam.count"),
        ("followupOuter", Hint::Followup, "loop.unroll_and_jam.followup_outer"),
        ("followupInner", Hint::Followup, "loop.unroll_and_jam.followup_inner"),
        ("followupRemainderOuter", Hint::Followup, "loop.unroll_and_jam.followup_remainder_outer"),
        ("followupRemainderInner", Hint::Followup, "loop.unroll_and_jam.followup_remainder_inner"),
        ("followupAll", Hint::Followup, "loop.unroll_and_jam.followup_all"),
    ]),
    ("licm", &loops::Licm, &[
        ("disable", Hint::Present, "licm.disable"),
        ("versioningDisable", Hint::Present, "loop.licm_versioning.disable"),
    ]),
    ("distribute", &loops::Distribute, &[
        ("disable", Hint::Enable, "loop.distribute.enable"),
        ("followupCoincident", Hint::Followup, "loop.distribute.followup_coincident"),
        ("followupSequential", Hint::Followup, "loop.distribute.followup_sequential"),
        ("followupFallback", Hint::Followup, "loop.distribute.followup_fallback"),
        ("followupAll", Hint::Followup, "loop.distribute.followup_all"),
    ]),
    ("pipeline", &loops::Pipeline, &[
        ("disable", Hint::Flag, "loop.pipeline.disable"),
        ("initiationinterval", Hint::Count, "loop.pipeline.initiationinterval"),
    ]),
    ("peeled", &loops::Peeled, &[("count", Hint::Count, "loop.peeled.count")]),
    ("unswitch", &loops::Unswitch, &[("partialDisable", Hint::Present, "loop.unswitch.partial.disable")]),
];

fn text_of(attr: Attr) -> Option<String> {
    attr.as_string().map(|text| string(text.as_bytes()))
}

impl Metadata {
    /// What follows an instruction and its location, in the order of LLVM's kinds of metadata.
    pub fn attachments(&mut self, op: Op<'_>) -> String {
        let property = |name: &str| op.attr(name).filter(|_| has(op, name));
        let list = |name: &str| property(name).and_then(Attr::as_array).filter(|list| !list.is_empty());
        let reach = property("dereferenceable").map(|reach| {
            let bytes = Dereferenceable.get(reach, "bytes").and_then(Attr::as_i64).unwrap_or(0);
            (Dereferenceable.get(reach, "mayBeNull").is_some(), self.tuple([format!("i64 {bytes}")]))
        });
        let is_nontemporal = property("nontemporal").is_some_and(|flag| flag != Attr::bool(false));
        let attached = [
            // An instruction of LLVM has room for one tag, and to drop them all is safe.
            ("tbaa", list("tbaa").filter(|tags| tags.len() == 1).map(|tags| self.tbaa(tags[0]))),
            ("prof", property("branch_weights").map(|weights| self.weights(weights))),
            ("invariant.load", property("invariant").map(|_| self.tuple([""; 0]))),
            ("alias.scope", list("alias_scopes").map(|scopes| self.scopes(scopes))),
            ("noalias", list("noalias_scopes").map(|scopes| self.scopes(scopes))),
            ("nontemporal", is_nontemporal.then(|| self.tuple(["i32 1"]))),
            ("dereferenceable", reach.filter(|reach| !reach.0).map(|reach| reach.1)),
            ("dereferenceable_or_null", reach.filter(|reach| reach.0).map(|reach| reach.1)),
            ("invariant.group", property("invariantGroup").map(|_| self.tuple([""; 0]))),
            ("llvm.loop", property("loop_annotation").map(|annotation| self.loop_hints(annotation))),
            ("llvm.access.group", list("access_groups").map(|groups| self.one_or_all(groups, Self::access_group))),
            ("mmra", op.attr("llvm.mmra").and_then(|tags| self.relaxations(op, tags))),
        ];
        let mut text = String::new();
        for (kind, node) in attached.into_iter().filter_map(|(kind, node)| Some((kind, node?))) {
            put!(text, ", !{kind} {node}");
        }
        text
    }

    fn one_or_all(&mut self, attrs: &[Attr], node: fn(&mut Self, Attr) -> Mark) -> Mark {
        let nodes: Vec<_> = attrs.iter().map(|&attr| node(self, attr)).collect();
        if let [only] = nodes[..] { only } else { self.tuple(nodes) }
    }

    fn relaxations(&mut self, op: Op<'_>, tags: Attr) -> Option<Mark> {
        let single = [tags];
        let tags = if MmraTag.matches(tags) { &single } else { array_of(op, "llvm.mmra") };
        let pair = |this: &mut Self, tag: Attr| {
            this.tuple(tag.parameters_of(&MmraTag.def).into_iter().flatten().copied().filter_map(text_of))
        };
        (!tags.is_empty()).then(|| self.one_or_all(tags, pair))
    }

    fn weights(&mut self, weights: Attr) -> Mark {
        let weights = weights.as_int_array(Type::I32).unwrap_or_default().iter();
        self.tuple([string(b"branch_weights")].into_iter().chain(weights.map(|weight| format!("i32 {weight}"))))
    }

    fn access_group(&mut self, group: Attr) -> Mark {
        self.remembered(group, |this| {
            let mark = this.reserve();
            this.fill(mark, Node::new("distinct !{}".into()))
        })
    }

    /// A tag, a type or a root.
    fn tbaa(&mut self, attr: Attr) -> Mark {
        self.remembered(attr, |this| {
            let members = TbaaType.get(attr, "members").and_then(Attr::as_array).unwrap_or_default().iter();
            let parts: Vec<_> = match (TbaaRoot.matches(attr), TbaaType.get(attr, "id")) {
                (true, _) => TbaaRoot.get(attr, "id").into_iter().collect(),
                (_, Some(id)) => {
                    let members = members.filter_map(|member| member.parameters_of(&TbaaMember.def)).flatten();
                    [id].into_iter().chain(members.copied()).collect()
                }
                _ => TbaaTag.fields.iter().filter_map(|field| TbaaTag.get(attr, field.name)).collect(),
            };
            let spell = |&part: &Attr| match (text_of(part), part.as_int()) {
                (Some(name), _) => name,
                (_, Some(number)) => format!("i64 {}", number.resize_unsigned(64).display_signed()),
                _ => this.tbaa(part).to_string(),
            };
            let items: Vec<_> = parts.iter().map(spell).collect();
            if items.is_empty() { this.self_tuple(items) } else { this.tuple(items) }
        })
    }

    pub fn scopes(&mut self, scopes: &[Attr]) -> Mark {
        let nodes: Vec<_> = scopes.iter().map(|&scope| self.scope(scope)).collect();
        self.tuple(nodes)
    }

    /// A scope or a domain. Its identity is a string, or else the node itself.
    fn scope(&mut self, attr: Attr) -> Mark {
        self.remembered(attr, |this| {
            let field = |name| AliasScope.get(attr, name).or_else(|| AliasScopeDomain.get(attr, name));
            let domain = field("domain").map(|domain| this.scope(domain).to_string());
            let rest = domain.into_iter().chain(field("description").and_then(text_of));
            match field("id").and_then(text_of) {
                Some(id) => this.tuple([id].into_iter().chain(rest)),
                None => this.self_tuple(rest.collect()),
            }
        })
    }

    fn loop_hints(&mut self, annotation: Attr) -> Mark {
        self.remembered(annotation, |this| {
            let field = |name| loops::Annotation.get(annotation, name);
            let mut nodes = Vec::new();
            for end in ["startLoc", "endLoc"].into_iter().filter_map(field) {
                if let AttrKind::Location(location) = end.kind() {
                    nodes.extend(this.location(location, None));
                }
            }
            for &(name, record, hints) in HINTS {
                let Some(holder) = (if name.is_empty() { Some(annotation) } else { field(name) }) else { continue };
                nodes.extend(
                    hints.iter().filter_map(|&(field, hint, name)| this.hint(record.get(holder, field)?, hint, name)),
                );
            }
            if let Some(groups) = field("parallelAccesses").and_then(Attr::as_array) {
                let groups: Vec<_> = groups.iter().map(|&group| this.access_group(group).to_string()).collect();
                nodes.push(this.tuple([string(b"llvm.loop.parallel_accesses")].into_iter().chain(groups)));
            }
            this.self_tuple(nodes.iter().map(Mark::to_string).collect())
        })
    }

    fn hint(&mut self, value: Attr, hint: Hint, name: &str) -> Option<Mark> {
        let is_set = value == Attr::bool(true);
        let (suffix, argument) = match hint {
            Hint::Present => is_set.then_some(("", None))?,
            Hint::Either => (if is_set { ".disable" } else { ".enable" }, None),
            Hint::Flag => ("", Some(format!("i1 {is_set}"))),
            Hint::Enable => ("", Some(format!("i1 {}", !is_set))),
            Hint::Count => ("", Some(format!("i32 {}", value.as_int()?.resize_unsigned(32).display_signed()))),
            Hint::Followup => ("", Some(self.loop_hints(value).to_string())),
        };
        Some(self.tuple([format!("!\"llvm.{name}{suffix}\"")].into_iter().chain(argument)))
    }
}
