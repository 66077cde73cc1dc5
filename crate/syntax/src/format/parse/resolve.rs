//! The end of parsing by a format: finding the types that the text left out, and resolving the operands.

use passlab_ir::text::{AttrParser, OpParser, Parsed};
use passlab_ir::{Arity, Attr, Type};
use smallvec::SmallVec;

use super::{Found, Parsing, Stretch};
use crate::format::inference::{Inference, Source};
use crate::format::{Format, Group};

impl Parsing<'_, '_> {
    /// Works out the missing types, and resolves the operands.
    #[inline(never)]
    pub(super) fn finish(&mut self, format: &Format) -> Parsed {
        let def = self.state.def;
        let first_result = Group::FIRST_DECLARED + def.operands.len();
        for inference in &format.inferences {
            self.infer(inference)?;
        }
        if format.has_all_operands || format.has_all_operand_types {
            self.resolve_together(format)?;
        } else {
            for index in Group::FIRST_DECLARED..first_result {
                self.resolve(self.groups[index])?;
            }
        }
        if def.operand_segments_slot().is_some() && !format.has_all_operands {
            let sizes = self.declared_operands().iter().map(|found| found.operands.range().len() as i64);
            self.state.set_operand_segments(&sizes.collect::<SmallVec<[i64; 8]>>());
        }
        if !def.regions.is_empty() {
            self.pad_regions(def.regions.iter().filter(|region| region.arity == Arity::One).count());
        }
        if format.infers_results {
            let inferred = self.state.infer_results(self.parser.body());
            let failure = || self.parser.error_at(self.parser.name_position(), &"failed to infer returned types");
            self.state.result_types = inferred.ok_or_else(failure)?;
        } else if format.has_all_result_types {
            self.state.result_types = self.types_of(Group::ALL_RESULTS).into();
        } else {
            for found in &self.groups[first_result..] {
                self.types[found.types.range()].iter().for_each(|&ty| self.state.result_types.push(ty));
            }
        }
        Ok(())
    }

    fn declared_operands(&self) -> &[Found] {
        &self.groups[Group::FIRST_DECLARED..][..self.state.def.operands.len()]
    }

    #[inline]
    fn infer(&mut self, &Inference { target, source, derive }: &Inference) -> Parsed {
        let ty = match (source, derive) {
            (Source::Group(group), None) => {
                let Stretch(start, end) = self.groups[group.index].types;
                let found = &mut self.groups[target.index];
                (found.types, found.is_inferred) = (Stretch(start, end.min(start + 1)), start < end);
                return Ok(());
            }
            (Source::Group(group), _) => self.types_of(group).first().copied(),
            (Source::Exactly(ty), _) => Some(ty),
            (Source::Property(slot), _) => self.state.properties[slot].and_then(Attr::ty),
        };
        if let Some(ty) = ty {
            self.set_types(target, &[derive.map_or(Ok(ty), |derive| self.derived(source, ty, derive))?]);
            self.groups[target.index].is_inferred = true;
        }
        Ok(())
    }

    #[inline(never)]
    fn derived(&self, source: Source, ty: Type, derive: fn(Type) -> Option<Type>) -> Parsed<Type> {
        let declared = if let Source::Group(group) = source { group.declared(self.state.def) } else { None };
        let fail = |message: &dyn std::fmt::Display| self.parser.error_at(self.parser.name_position(), message);
        if let Some(declared) = declared.filter(|declared| !(declared.constraint.accepts)(ty)) {
            let name = declared.name;
            let description = declared.constraint.description;
            return Err(fail(&format_args!("'{name}' must be {description}, but got '{ty}'")));
        }
        derive(ty).ok_or_else(|| fail(&format_args!("cannot work out its other types from '{ty}'")))
    }

    #[inline(always)]
    fn resolve(&mut self, found: Found) -> Parsed {
        let operands = &self.operands[found.operands.range()];
        let types = &self.types[found.types.range()];
        if !found.is_inferred && operands.len() != types.len() {
            return self.parser.resolve_each(operands, types, found.at as usize).map(drop);
        }
        for (index, &operand) in operands.iter().enumerate() {
            self.state.operands.push(self.parser.resolve(operand, types[if found.is_inferred { 0 } else { index }])?);
        }
        Ok(())
    }

    /// Resolves operands that the text lists, or gives types to, all at once.
    #[inline(never)]
    fn resolve_together(&mut self, format: &Format) -> Parsed {
        let mut all = self.found(Group::ALL_OPERANDS);
        let groups = self.declared_operands().to_vec();
        if !format.has_all_operands {
            let operands: Vec<_> = groups.iter().flat_map(|it| &self.operands[it.operands.range()]).copied().collect();
            let start = self.operands.len();
            self.operands.extend(operands);
            self.claim_operands(Group::ALL_OPERANDS, start, self.parser.name_position());
            all = self.found(Group::ALL_OPERANDS);
        } else if let ([only], false) = (&groups[..], format.has_all_operand_types) {
            all = Found { operands: all.operands, at: all.at, ..*only };
        } else if !format.has_all_operand_types {
            let types: Vec<_> = groups.iter().flat_map(|it| &self.types[it.types.range()]).copied().collect();
            self.set_types(Group::ALL_OPERANDS, &types);
            all = self.found(Group::ALL_OPERANDS);
        }
        self.resolve(all)
    }
}
