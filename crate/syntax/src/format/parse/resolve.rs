//! The end of parsing by a format: finding the types that the text left out, and resolving the operands.

use passlab_ir::text::{AttrParser, OpParser, Parsed};
use passlab_ir::{Arity, Attr, Type};
use smallvec::SmallVec;

use super::{Found, Parsing};
use crate::format::inference::{Inference, Source};
use crate::format::{Format, Group};

impl Parsing<'_, '_> {
    /// Works out the missing types, and resolves the operands.
    #[inline(never)]
    pub(super) fn finish(&mut self, format: &Format) -> Parsed {
        let def = self.state.def;
        format.inferences.iter().try_for_each(|inference| self.infer(inference))?;
        if format.has_all_operands || format.has_all_operand_types {
            self.resolve_together(format)?;
        } else {
            (0..def.operands.len()).try_for_each(|index| self.resolve(self.found(Group::Operand(index))))?;
        }
        if def.operand_segments_slot().is_some() && !format.has_all_operands {
            let size = |index| self.found(Group::Operand(index)).operands.range().len() as i64;
            let sizes: SmallVec<[i64; 8]> = (0..def.operands.len()).map(size).collect();
            self.state.set_operand_segments(&sizes);
        }
        self.pad_regions(def.regions.iter().filter(|region| region.arity == Arity::One).count());
        if format.infers_results {
            let inferred = self.state.infer_results(self.parser.body());
            let failure = || self.parser.error_at(self.parser.name_position(), &"failed to infer returned types");
            self.state.result_types = inferred.ok_or_else(failure)?;
        } else if format.has_all_result_types {
            self.state.result_types = self.types_of(Group::AllResults).into();
        } else {
            for index in 0..def.results.len() {
                let types = self.found(Group::Result(index)).types.range();
                self.state.result_types.extend(self.types[types].iter().copied());
            }
        }
        Ok(())
    }

    #[inline]
    fn infer(&mut self, &Inference { target, source, derive }: &Inference) -> Parsed {
        let ty = match source {
            Source::Exactly(ty) => Some(ty),
            Source::Group(group) => self.types_of(group).first().copied(),
            Source::Property(slot) => self.state.properties[slot].and_then(Attr::ty),
        };
        let Some(mut ty) = ty else { return Ok(()) };
        if let Some(derive) = derive {
            ty = self.derived(source, ty, derive)?;
        }
        let (index, start) = (self.index(target), self.types.len());
        self.types.push(ty);
        self.claim_types(target, start);
        self.groups[index].is_inferred = true;
        Ok(())
    }

    fn derived(&self, source: Source, ty: Type, derive: fn(Type) -> Option<Type>) -> Parsed<Type> {
        let declared = if let Source::Group(group) = source { group.declared(self.state.def) } else { None };
        let fail = |message: &dyn std::fmt::Display| self.parser.error_at(self.parser.name_position(), message);
        if let Some(declared) = declared.filter(|declared| !(declared.constraint.accepts)(ty)) {
            let (name, description) = (declared.name, declared.constraint.description);
            return Err(fail(&format_args!("'{name}' must be {description}, but got '{ty}'")));
        }
        derive(ty).ok_or_else(|| fail(&format_args!("cannot work out its other types from '{ty}'")))
    }

    #[inline]
    fn resolve(&mut self, found: Found) -> Parsed {
        let (operands, types) = (&self.operands[found.operands.range()], &self.types[found.types.range()]);
        if !found.is_inferred && operands.len() != types.len() {
            return self.parser.resolve_each(operands, types, found.at as usize).map(drop);
        }
        for (index, &operand) in operands.iter().enumerate() {
            self.state.operands.push(self.parser.resolve(operand, types[if found.is_inferred { 0 } else { index }])?);
        }
        Ok(())
    }

    /// Resolves operands that the text lists, or gives types to, all at once.
    fn resolve_together(&mut self, format: &Format) -> Parsed {
        let mut all = self.found(Group::AllOperands);
        let groups: Vec<_> =
            (0..self.state.def.operands.len()).map(|index| self.found(Group::Operand(index))).collect();
        if !format.has_all_operands {
            let operands: Vec<_> = groups.iter().flat_map(|it| &self.operands[it.operands.range()]).copied().collect();
            let start = self.operands.len();
            self.operands.extend(operands);
            self.claim_operands(Group::AllOperands, start, self.parser.name_position());
            all = self.found(Group::AllOperands);
        } else if let ([only], false) = (&groups[..], format.has_all_operand_types) {
            all = Found { operands: all.operands, at: all.at, ..*only };
        } else if !format.has_all_operand_types {
            let types: Vec<_> = groups.iter().flat_map(|it| &self.types[it.types.range()]).copied().collect();
            self.set_types(Group::AllOperands, &types);
            all = self.found(Group::AllOperands);
        }
        self.resolve(all)
    }
}
