//! The rules of symbols and their tables.

use rayon::prelude::*;

use super::Verified;
use crate::{Op, Region, SYMBOL_VISIBILITY, SymbolTable, Traits, ensure, on_pool};

const SYMBOLS_PER_TASK: usize = 64;

pub(super) fn check_symbol(op: Op<'_>) -> Verified {
    if let Some(attr) = op.attr(SYMBOL_VISIBILITY).filter(|_| op.symbol_name().is_some()) {
        let word = attr.as_string();
        ensure!(
            op,
            word.is_some(),
            "requires visibility attribute '{SYMBOL_VISIBILITY}' to be a string attribute, but got {attr}"
        );
        let is_known = matches!(word.as_deref(), Some("public" | "private" | "nested"));
        ensure!(op, is_known, r#"visibility expected to be one of ["public", "private", "nested"], but got {attr}"#);
    }
    check_placement(op)
}

pub(super) fn check_placement(op: Op<'_>) -> Verified {
    let is_symbol = || op.has(Traits::SYMBOL) && op.symbol_name().is_some();
    let is_in_table = op.parent_op().is_none_or(|parent| parent.might_have(Traits::SYMBOL_TABLE));
    ensure!(op, is_in_table || !is_symbol(), "symbol's parent must have the SymbolTable trait");
    Ok(())
}

/// Nothing tells what kind of thing a foreign symbol is.
fn names_foreign_symbol(user: Op<'_>, table: &SymbolTable<'_>) -> bool {
    let mut names_one = false;
    user.for_each_symbol_ref(&mut |reference| {
        let root = reference.as_symbol_ref().and_then(|(root, _)| table.get(root));
        names_one |= root.is_some_and(|root| root.def().is_foreign());
    });
    names_one
}

pub(super) fn check_table(op: Op<'_>) -> Verified {
    ensure!(op, op.regions().len() == 1, "Operations with a 'SymbolTable' must have exactly one region");
    ensure!(op, op.region(0).only_block().is_some(), "Operations with a 'SymbolTable' must have exactly one block");
    let table = SymbolTable::new(op);
    for symbol in op.regions().flat_map(Region::ops).take_while(|_| table.has_repeats()) {
        if let Some(name) = symbol.symbol_name()
            && let Some(first) = table.get(name).filter(|&first| first != symbol)
            && !symbol.def().is_foreign()
            && !first.def().is_foreign()
        {
            let error = symbol.plain_error(format_args!("redefinition of symbol named '{name}'"));
            return Err(error.with_note(first.location(), "see existing symbol definition here"));
        }
    }
    let check = |user: Op<'_>| {
        let error = user.def().verify_symbol_uses.and_then(|verify| verify(user, &table).err());
        error.filter(|_| !names_foreign_symbol(user, &table))
    };
    let check_with_contents = |&child: &Op<'_>| {
        // A foreign op may be a table of its own.
        let is_table = child.has(Traits::SYMBOL_TABLE) || child.def().is_foreign();
        let check_inside = || match child.body().nested(child.id()).map(|body| (body, body.symbol_users())) {
            Some((body, Some(users))) => users.iter().find_map(|&user| check(body.op(user))),
            _ => child.ops_in_symbol_scope().find_map(check),
        };
        check(child).or_else(|| if is_table { None } else { check_inside() })
    };
    let children: Vec<_> = op.region(0).ops().collect();
    if children.len() < 2 * SYMBOLS_PER_TASK {
        return children.iter().find_map(check_with_contents).map_or(Ok(()), Err);
    }
    on_pool(|| children.par_iter().with_min_len(SYMBOLS_PER_TASK).find_map_first(check_with_contents))
        .map_or(Ok(()), Err)
}
