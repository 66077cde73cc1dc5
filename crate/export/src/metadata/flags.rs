//! The flags of a module.

use passlab_ir::{Attr, Name};
use passlab_llvm::llvm::attrs::{CallGraphEntry, ModuleFlag, ProfileDetail, ProfileSummary};

use super::{Node, string, tuple_text};
use crate::constant::Constant;
use crate::module::Exporter;

/// The counts of a profile's summary, with their names in LLVM.
const COUNTS: [(&str, &str); 8] = [
    ("total_count", "TotalCount"),
    ("max_count", "MaxCount"),
    ("max_internal_count", "MaxInternalCount"),
    ("max_function_count", "MaxFunctionCount"),
    ("num_counts", "NumCounts"),
    ("num_functions", "NumFunctions"),
    ("is_partial_profile", "IsPartialProfile"),
    ("partial_profile_ratio", "PartialProfileRatio"),
];

impl Exporter<'_> {
    /// Adds a flag to `!llvm.module.flags`, and gives its key. `None` if LLVM has no form for its value.
    pub fn module_flag(&mut self, flag: Attr) -> Option<Name> {
        let &[behavior, key, value] = flag.parameters_of(&ModuleFlag.def)? else { return None };
        let key = key.as_string()?;
        let value = match (value.as_int(), value.as_string(), value.as_array()) {
            (Some(number), ..) => self.printer.typed(&Constant::int(number.resize_signed(32))),
            (_, Some(text), _) => string(text.as_bytes()),
            (.., Some(calls)) => self.call_graph(calls)?,
            _ => self.profile(value)?,
        };
        let node = self.metadata.tuple([format!("i32 {}", behavior.as_i64()?), string(key.as_bytes()), value]);
        self.metadata.add_named("llvm.module.flags", node);
        Some(key)
    }

    fn number(&self, value: Attr) -> Option<String> {
        let constant = value.as_float().map(Constant::float).or_else(|| value.as_int().cloned().map(Constant::int))?;
        Some(self.printer.typed(&constant))
    }

    fn call_graph(&mut self, calls: &[Attr]) -> Option<String> {
        let mut nodes = Vec::new();
        for &call in calls {
            let function = |end| {
                let address = self.address_of(CallGraphEntry.get(call, end)?.as_flat_symbol_ref()?, None)?;
                Some(self.printer.typed(&address))
            };
            let [from, to] = ["from", "to"].map(|end| function(end).unwrap_or("null".into()));
            let count = self.number(CallGraphEntry.get(call, "count")?)?;
            nodes.push(self.metadata.tuple([from, to, count]).to_string());
        }
        let list = self.metadata.reserve();
        Some(self.metadata.fill(list, Node::new(format!("distinct {}", tuple_text(&nodes)))).to_string())
    }

    fn profile(&mut self, summary: Attr) -> Option<String> {
        let formats = ["SampleProfile", "InstrProf", "CSInstrProf"];
        let format = formats.get(ProfileSummary.get(summary, "format")?.as_i64()? as usize)?;
        let mut entries = vec![("ProfileFormat", string(format.as_bytes()))];
        entries.extend(
            COUNTS.iter().filter_map(|&(own, name)| Some((name, self.number(ProfileSummary.get(summary, own)?)?))),
        );
        let mut rows = Vec::new();
        for detail in ProfileSummary.get(summary, "detailed_summary")?.as_array()? {
            let numbers: Vec<_> =
                detail.parameters_of(&ProfileDetail.def)?.iter().filter_map(|&it| self.number(it)).collect();
            rows.push(self.metadata.tuple(numbers));
        }
        entries.push(("DetailedSummary", self.metadata.tuple(rows).to_string()));
        let pairs: Vec<_> =
            entries.into_iter().map(|(name, value)| self.metadata.tuple([string(name.as_bytes()), value])).collect();
        Some(self.metadata.tuple(pairs).to_string())
    }
}
