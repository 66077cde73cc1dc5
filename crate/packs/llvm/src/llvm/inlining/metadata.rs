//! The alias scopes, access groups and loop locations in an inlined body.

use passlab_ir::{
    Attr, AttrKind, Location, LocationKind, Op, OpId, RegionId, Rewriter, SYMBOL_NAME, Value, interfaces,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::argument_attribute;
use crate::llvm::attrs::{AliasScope, AliasScopeDomain, debug, loops};
use crate::llvm::intrinsics::NoAliasScopeDecl;
use crate::llvm::{AddrSpaceCast, Alloca, Call, Gep, Select, types};

const IN_SCOPES: &str = "alias_scopes";
const NOT_IN_SCOPES: &str = "noalias_scopes";

pub fn adapt(rewriter: &mut Rewriter<'_>, call: OpId, callee: Op<'_>, copy: RegionId) {
    let ops: Vec<_> = rewriter.region(copy).walk().map(Op::id).collect();
    let accesses = ops.iter().copied().filter(|&op| rewriter.op(op).def().property_index(IN_SCOPES).is_some());
    let accesses: Vec<_> = accesses.collect();
    renew_scopes(rewriter, &ops);
    scope_unaliased_arguments(rewriter.at(call), callee, copy, &accesses);
    for name in [IN_SCOPES, NOT_IN_SCOPES, "access_groups"] {
        let inherited = rewriter.op(call).attr(name).and_then(Attr::as_array).unwrap_or_default();
        accesses.iter().for_each(|&op| append(rewriter, op, name, inherited));
    }
    locate_loops(rewriter, call, &ops);
}

fn append(rewriter: &mut Rewriter<'_>, op: OpId, name: &str, more: &[Attr]) {
    if !more.is_empty() {
        let own = rewriter.op(op).attr(name).and_then(Attr::as_array).unwrap_or_default();
        rewriter.set_attr(op, name, Some(Attr::array(&[own, more].concat())));
    }
}

fn fresh_id() -> Attr {
    Attr::distinct(Attr::UNIT)
}

/// A scope's promise holds within one call, so each copy of a body gets scopes of its own.
fn renew_scopes(rewriter: &mut Rewriter<'_>, ops: &[OpId]) {
    let mut renewed = FxHashMap::default();
    for &op in ops {
        for name in [IN_SCOPES, NOT_IN_SCOPES, "scope"] {
            if let Some(old) = rewriter.op(op).def().property_index(name).and(rewriter.op(op).attr(name)) {
                rewriter.set_attr(op, name, Some(renew(old, &mut renewed)));
            }
        }
    }
}

/// A domain, a scope or an array of scopes, with a new identity for each.
fn renew(old: Attr, renewed: &mut FxHashMap<Attr, Attr>) -> Attr {
    if let Some(&new) = renewed.get(&old) {
        return new;
    }
    let new = match (old.as_array(), AliasScope.get(old, "domain")) {
        (Some(scopes), _) => Attr::array(&scopes.iter().map(|&scope| renew(scope, renewed)).collect::<Vec<_>>()),
        (_, Some(domain)) => AliasScope.with(AliasScope.with(old, "id", fresh_id()), "domain", renew(domain, renewed)),
        _ => AliasScopeDomain.with(old, "id", fresh_id()),
    };
    renewed.insert(old, new);
    new
}

/// Says with scopes what `llvm.noalias` said of the arguments.
fn scope_unaliased_arguments(rewriter: &mut Rewriter<'_>, callee: Op<'_>, copy: RegionId, accesses: &[OpId]) {
    let parameters = rewriter.region(copy).entry().map(|entry| entry.arguments().ids()).unwrap_or_default();
    let unaliased =
        parameters.iter().enumerate().filter(|&(at, _)| argument_attribute(callee, at, "llvm.noalias").is_some());
    let mut domain = None;
    let scopes = unaliased.map(|(_, &parameter)| {
        let domain = domain.get_or_insert_with(|| {
            AliasScopeDomain.make(&[fresh_id(), callee.attr(SYMBOL_NAME).unwrap_or(Attr::UNIT)])
        });
        let scope = AliasScope.make(&[fresh_id(), *domain, Attr::UNIT]);
        NoAliasScopeDecl::builder(rewriter).scope(scope).create();
        (parameter, scope)
    });
    let scopes: Vec<_> = scopes.collect();
    for &op in accesses.iter().filter(|_| !scopes.is_empty()) {
        let objects = underlying_objects(rewriter.op(op));
        let is_scoped = |object: &Value<'_>| scopes.iter().any(|scope| scope.0 == object.id());
        let others: Vec<_> =
            objects.iter().filter(|object| object.constant().is_none() && !is_scoped(object)).collect();
        if !others.iter().all(|object| parameters.contains(&object.id()) || object.defined_by::<Alloca>().is_some()) {
            continue;
        }
        let select = |is_base: bool| {
            let chosen = scopes.iter().filter(|scope| objects.iter().any(|object| object.id() == scope.0) == is_base);
            chosen.map(|scope| scope.1).collect::<Vec<_>>()
        };
        let inside = if others.is_empty() && !rewriter.op(op).is(&Call) { select(true) } else { Vec::new() };
        let outside = select(false);
        append(rewriter, op, NOT_IN_SCOPES, &outside);
        append(rewriter, op, IN_SCOPES, &inside);
    }
}

/// The values that the pointers which an op accesses are reckoned from.
fn underlying_objects(access: Op<'_>) -> Vec<Value<'_>> {
    let addresses = access.values_named("addr").or_else(|| access.values_named("ptr")).unwrap_or(access.operands());
    let mut pending: Vec<_> = addresses.filter(|value| types::is_pointer(value.ty())).collect();
    let mut seen = FxHashSet::default();
    let mut objects = Vec::new();
    while let Some(pointer) = pending.pop() {
        if seen.insert(pointer.id()) {
            match sources(pointer) {
                Some(sources) => pending.extend(sources),
                None => objects.push(pointer),
            }
        }
    }
    objects
}

/// The pointers that this one is a copy of, or an offset from.
fn sources(pointer: Value<'_>) -> Option<Vec<Value<'_>>> {
    match pointer.defining_op() {
        Some(op) if op.is(&Gep) || op.is(&AddrSpaceCast) => Some(vec![op.operand(0)]),
        Some(op) => op.is(&Select).then(|| op.operands().skip(1).collect()),
        None => {
            let edges = pointer.argument_of().filter(|block| !block.is_entry())?.uses();
            let branches = edges.map(|edge| Some((edge.op.interface::<interfaces::Branch>()?, edge)));
            branches
                .map(|found| {
                    found.and_then(|(branch, edge)| branch.operands_for(edge.op, edge.index).get(pointer.index()))
                })
                .collect()
        }
    }
}

/// The ends of a loop are now in the caller's subprogram, at a call site.
fn locate_loops(rewriter: &mut Rewriter<'_>, call: OpId, ops: &[OpId]) -> Option<()> {
    let LocationKind::Fused { metadata, .. } = rewriter.root().location().kind() else { return None };
    metadata.filter(|&scope| debug::Subprogram.matches(scope))?;
    let caller = rewriter.op(call).location();
    for &op in ops {
        let Some(mut hints) = rewriter.op(op).attr("loop_annotation") else { continue };
        for end in ["startLoc", "endLoc"] {
            if let Some(AttrKind::Location(callee)) = loops::Annotation.get(hints, end).map(Attr::kind) {
                let location = Location::fused([Location::new(LocationKind::CallSite { callee, caller })], metadata);
                hints = loops::Annotation.with(hints, end, Attr::new(AttrKind::Location(location)));
            }
        }
        rewriter.set_attr(op, "loop_annotation", Some(hints));
    }
    Some(())
}
