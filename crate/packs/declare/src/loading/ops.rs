//! Loaded ops. Their definitions allow any parts, and their verifier holds those to what the IRDL says.

use passlab_ir::{
    ANY_TYPE, Arity, Attr, Block, Blocks, Diagnostic, Dialect, Name, OPERAND_SEGMENT_SIZES, Op, Region, RegionDef,
    SuccessorDef, Type, ValueDef, Values, Verified, ensure,
};

use super::constraints::{Assignment, Constraint, Variable};

static OPERANDS: [ValueDef; 1] = [ValueDef { name: "operands", constraint: &ANY_TYPE, arity: Arity::Variadic }];
static RESULTS: [ValueDef; 1] = [ValueDef { name: "results", constraint: &ANY_TYPE, arity: Arity::Variadic }];

#[derive(PartialEq, Eq, Hash)]
pub struct OpRules {
    pub name: Name,
    pub constraints: Vec<Constraint>,
    pub operands: Vec<Group>,
    pub results: Vec<Group>,
    pub attributes: Vec<(Name, Variable)>,
    pub regions: Vec<RegionRules>,
}

/// A declared operand or result.
#[derive(PartialEq, Eq, Hash)]
pub struct Group {
    pub constraint: Variable,
    pub least: usize,
    pub most: usize,
}

#[derive(PartialEq, Eq, Hash)]
pub struct RegionRules {
    pub blocks: Option<usize>,
    pub arguments: Option<Vec<Variable>>,
}

impl OpRules {
    pub fn define_in(&'static self, dialect: &'static Dialect) {
        let def = dialect.define_op(&self.name, |def| {
            def.summary = "Defined in IRDL.";
            def.operands = &OPERANDS;
            def.results = &RESULTS;
            def.regions = &[RegionDef { name: "regions", blocks: Blocks::Any, arity: Arity::Variadic }];
            def.successors = &[SuccessorDef { name: "successors", arity: Arity::Variadic }];
            def.verify = Some(|op| op.interface::<Self>().map_or(Ok(()), |rules| rules.verify(op)));
        });
        def.attach(self);
    }

    fn verify(&self, op: Op<'_>) -> Verified {
        let operands = variables_for(op, &self.operands, op.operands().len(), "operand", OPERAND_SEGMENT_SIZES)?;
        let results = variables_for(op, &self.results, op.results().len(), "result", "resultSegmentSizes")?;
        let mut assignment = Assignment::new(&self.constraints);
        for &(name, variable) in &self.attributes {
            let missing = || op.error(format_args!("attribute {} is expected but not provided", Attr::string(name)));
            assignment.check(variable, op.attr(&name).ok_or_else(missing)?).map_err(|why| op.plain_error(why))?;
        }
        for (value, variable) in op.operands().zip(operands).chain(op.results().zip(results)) {
            assignment.check(variable, Attr::of_type(value.ty())).map_err(|why| op.plain_error(why))?;
        }
        let wanted = self.regions.len();
        let found = op.regions().len();
        ensure!(op, wanted == found, "unexpected number of regions: expected {wanted} but got {found}");
        for (rules, region) in self.regions.iter().zip(op.regions()) {
            rules.verify(op, region, &mut assignment)?;
        }
        if op.successors().len() > 0 { Err(op.plain_error("successors in non-terminator")) } else { Ok(()) }
    }
}

/// The constraint on each of `count` operands or results.
fn variables_for(
    op: Op<'_>,
    groups: &[Group],
    count: usize,
    noun: &str,
    record: &str,
) -> Result<Vec<Variable>, Diagnostic> {
    let flexible = groups.iter().filter(|group| group.least == 0).count();
    let sizes = match flexible {
        0 | 1 => implied_sizes(groups, count, noun),
        _ => recorded_sizes(op, groups, count, noun, record),
    };
    let sizes = sizes.map_err(|why| op.plain_error(why))?;
    Ok(groups.iter().zip(sizes).flat_map(|(group, size)| std::iter::repeat_n(group.constraint, size)).collect())
}

/// For groups of which at most one has no fixed size.
fn implied_sizes(groups: &[Group], count: usize, noun: &str) -> Result<Vec<usize>, String> {
    let least: usize = groups.iter().map(|group| group.least).sum();
    let most = groups.iter().map(|group| group.most).fold(0, usize::saturating_add);
    let (bound, wanted) = match () {
        () if (least..=most).contains(&count) => {
            return Ok(groups.iter().map(|group| if group.least == 0 { count - least } else { 1 }).collect());
        }
        () if least == most => ("exactly", least),
        () if count < least => ("at least", least),
        () => ("at most", most),
    };
    Err(format!("op expects {bound} {wanted} {noun}s, but got {count}"))
}

fn recorded_sizes(op: Op<'_>, groups: &[Group], count: usize, noun: &str, record: &str) -> Result<Vec<usize>, String> {
    let attr = op.attr(record).ok_or_else(|| format!("'{record}' attribute is expected but not provided"))?;
    let Some(sizes) = attr.as_int_array(Type::I32) else {
        return Err(format!("'{record}' attribute is expected to be a dense i32 array"));
    };
    let subject = format!("'{record}' attribute for specifying {noun} segments");
    if sizes.len() != groups.len() {
        return Err(format!("{subject} must have {} elements, but got {}", groups.len(), sizes.len()));
    }
    for (index, (group, &size)) in groups.iter().zip(sizes).enumerate() {
        let size = usize::try_from(size).map_err(|_| format!("{subject} must have non-negative values"))?;
        if !(group.least..=group.most).contains(&size) {
            let allowed = if group.least == 0 { "0 or 1" } else { "1" };
            return Err(format!("element {index} in '{record}' attribute must be equal to {allowed}"));
        }
    }
    if sizes.iter().sum::<i64>() != count as i64 {
        return Err(format!("sum of elements in '{record}' attribute must be equal to the number of {noun}s"));
    }
    Ok(sizes.iter().map(|&size| size as usize).collect())
}

impl RegionRules {
    fn verify(&self, op: Op<'_>, region: Region<'_>, assignment: &mut Assignment<'_>) -> Verified {
        let index = region.index();
        let found = region.blocks().count();
        if let Some(wanted) = self.blocks.filter(|&wanted| wanted != found) {
            let message = format_args!("expected region {index} to have {wanted} block(s) but got {found}");
            return Err(Diagnostic::error(op.location(), message));
        }
        let Some(variables) = &self.arguments else { return Ok(()) };
        let arguments: Values<'_> = region.entry().map_or(op.results().slice(..0), Block::arguments);
        let refuse = |argument: usize, why: &dyn std::fmt::Display| match arguments.get(argument) {
            Some(argument) => Diagnostic::error(argument.location(), why).with_note(op.location(), "see the operation"),
            None => Diagnostic::error(op.location(), why),
        };
        if arguments.len() != variables.len() {
            let counts = format_args!("{} arguments but got {}", variables.len(), arguments.len());
            return Err(refuse(0, &format_args!("expected region {index} to have {counts}")));
        }
        for (place, (argument, &variable)) in arguments.clone().zip(variables).enumerate() {
            assignment.check(variable, Attr::of_type(argument.ty())).map_err(|why| refuse(place, &why))?;
        }
        Ok(())
    }
}
