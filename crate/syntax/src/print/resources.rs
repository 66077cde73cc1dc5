//! The `{-# … #-}` block that ends a file.

use passlab_ir::text::{AttrPrinter, Writer};
use passlab_ir::{Name, Resource, ResourceGroup};
use rustc_hash::{FxHashMap, FxHashSet};

type Entry<'a> = &'a (Name, Resource);

/// Writes the external resources, and the dialects' resources that the text so far refers to.
pub(super) fn print(writer: &mut Writer, groups: &[ResourceGroup], longest: Option<u64>) {
    let keys = std::mem::take(&mut writer.resource_keys);
    let mut is_open = false;
    let mut has_section = false;
    for (section, is_external) in [("dialect_resources", false), ("external_resources", true)] {
        let mut is_section_open = false;
        for group in groups.iter().filter(|group| group.is_external == is_external && !group.is_foreign()) {
            let mut entries = if is_external { group.entries.iter().collect() } else { referenced(group, &keys) };
            // As in MLIR, the block opens even if all that it would hold is left out.
            if !entries.is_empty() && !std::mem::replace(&mut is_open, true) {
                writer.text("\n{-#\n");
            }
            entries.retain(|(_, resource)| longest.is_none_or(|longest| text_len(resource) <= longest));
            if entries.is_empty() {
                continue;
            }
            if is_section_open {
                writer.text(",\n");
            } else {
                writeln!(writer, "{}  {section}: {{", if has_section { ",\n" } else { "" });
            }
            (has_section, is_section_open) = (true, true);
            print_group(writer, group.owner, &entries);
        }
        writer.text(if is_section_open { "\n  }" } else { "" });
    }
    writer.text(if is_open { "\n#-}\n" } else { "" });
}

/// In the order of the first references to them.
fn referenced<'a>(group: &'a ResourceGroup, keys: &[Name]) -> Vec<Entry<'a>> {
    let by_key: FxHashMap<_, _> = group.entries.iter().map(|entry| (entry.0, entry)).collect();
    let mut seen = FxHashSet::default();
    keys.iter().filter(|&&key| seen.insert(key)).filter_map(|key| by_key.get(key).copied()).collect()
}

fn print_group(writer: &mut Writer, owner: Name, entries: &[Entry<'_>]) {
    write!(writer, "    {owner}: {{");
    for (index, (key, resource)) in entries.iter().enumerate() {
        writer.text(if index == 0 { "\n      " } else { ",\n      " });
        writer.keyword_or_quoted(key.as_bytes());
        writer.text(": ");
        print_value(writer, resource);
    }
    writer.text("\n    }");
}

fn print_value(writer: &mut Writer, resource: &Resource) {
    match resource {
        Resource::Bool(value) => write!(writer, "{value}"),
        Resource::String(text) => writer.quoted(text.as_bytes()),
        Resource::Blob { alignment, data } => {
            writer.text("\"0x");
            writer.hexadecimal(&alignment.to_le_bytes());
            writer.hexadecimal(data);
            writer.text("\"");
        }
    }
}

fn text_len(resource: &Resource) -> u64 {
    let mut scratch = Writer::default();
    print_value(&mut scratch, resource);
    scratch.text.len() as u64
}
