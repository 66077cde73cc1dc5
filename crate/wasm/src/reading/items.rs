//! A pipeline's items as an editor lists them: spelt as the user spelt them, and all under the module.

use passlab::pass::{Outline, OutlineItem, Registry};

pub const MODULE: &str = "builtin.module";

/// The items that run on the module.
///
/// The text may name the module as its outermost anchor, or leave it out. In that case a pass that cannot run on a
/// module is nested, as it is in a run.
pub fn under_module<'a>(outline: &Outline<'a>, registry: &'a Registry) -> Vec<OutlineItem<'a>> {
    let inner_anchor = |item: &OutlineItem<'_>| {
        registry.find(item.name).filter(|_| item.children.is_none()).and_then(|info| info.anchor.inside_module())
    };
    let is_module = |item: &OutlineItem<'_>| {
        let mut passes = item.children.iter().flatten().filter(|child| child.enabled);
        let accepts_module = item.name == "any" && passes.all(|pass| inner_anchor(pass).is_none());
        item.enabled && item.children.is_some() && (item.name == MODULE || accepts_module)
    };
    let is_alone = outline.items.iter().filter(|item| item.enabled).count() == 1;
    let mut items = Vec::new();
    for item in &outline.items {
        if is_alone && is_module(item) {
            items.extend(item.children.iter().flatten().cloned());
        } else if let Some(name) = inner_anchor(item) {
            items.push(OutlineItem { name, enabled: true, options: "", children: Some(vec![item.clone()]) });
        } else {
            items.push(item.clone());
        }
    }
    items
}

/// One pipeline that runs each of `texts` in turn. If one is not whole, they stay as they are, for its error to show.
pub fn chained(texts: &[String], registry: &Registry) -> String {
    let mut items = Vec::new();
    for text in texts {
        let outline = Outline::read(text);
        if !outline.is_whole() {
            return texts.join(", ");
        }
        let mut added = under_module(&outline, registry).into_iter();
        if let Some(first) = added.next() {
            append(&mut items, first);
        }
        items.extend(added);
    }
    format!("{MODULE}({})", spelling(&items))
}

/// An anchor joins a last one of the same name, as it would in a run.
fn append<'a>(items: &mut Vec<OutlineItem<'a>>, item: OutlineItem<'a>) {
    let namesake = items.last_mut().filter(|last| last.enabled && item.enabled && last.name == item.name);
    let holder = namesake.filter(|last| last.name != "any").and_then(|last| last.children.as_mut());
    match (holder, item) {
        (Some(holder), OutlineItem { children: Some(children), .. }) => holder.extend(children),
        (_, item) => items.push(item),
    }
}

fn spelling(items: &[OutlineItem<'_>]) -> String {
    let spell = |item: &OutlineItem<'_>| {
        let mark = if item.enabled { "" } else { "!" };
        match (&item.children, item.options.trim()) {
            (Some(children), _) => format!("{mark}{}({})", item.name, spelling(children)),
            (None, "") => format!("{mark}{}", item.name),
            (None, options) => format!("{mark}{}{{{options}}}", item.name),
        }
    };
    items.iter().map(spell).collect::<Vec<_>>().join(", ")
}
