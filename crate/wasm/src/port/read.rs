//! The commands that read the IR.

use passlab::ir::{Block, Op, Region, Traits, Value, verify};
use passlab::syntax::{Printer, has_custom_form};
use wasm_bindgen::JsValue;

use super::Port;
use crate::attribute::{attribute_entries, attribute_id};
use crate::boundary::{Answer, Arguments, list, pair, refusal};
use crate::text::print_options;

impl Port<'_> {
    pub(super) fn read(&self, kind: &str, question: &str, arguments: &mut Arguments) -> Answer {
        match (kind, question) {
            ("op", "isErased") => Ok(self.op(arguments.number()?).is_err().into()),
            ("op", _) => self.read_op(self.op(arguments.number()?)?, question, arguments),
            ("value", _) => self.read_value(self.value(arguments.number()?)?, question),
            ("block", _) => self.read_block(self.block(arguments.number()?)?, question),
            ("region", _) => self.read_region(self.region(arguments.number()?)?, question),
            _ => Err(unknown(kind)),
        }
    }

    fn read_op(&self, op: Op<'_>, question: &str, arguments: &mut Arguments) -> Answer {
        Ok(match question {
            "name" => op.name().into(),
            "location" => op.location().to_string().into(),
            "operands" => self.values(op.operands()),
            "results" => self.values(op.results()),
            "successors" => self.blocks(op.successors()),
            "regions" => list(op.regions().map(|region| self.region_handle(region))),
            "block" => self.placed(op).block().map(|block| self.block_handle(block)).into(),
            "next" => self.placed(op).next().map(|next| self.op_handle(next)).into(),
            "previous" => self.placed(op).previous().map(|previous| self.op_handle(previous)).into(),
            "attribute" => op.attr(&arguments.attribute_name()?).map(attribute_id).into(),
            "attributes" => {
                let discardable = op.attributes().iter().map(|entry| (entry.name.as_str(), entry.value));
                attribute_entries(op.properties().filter(|(name, _)| !name.is_empty()).chain(discardable))
            }
            "hasTrait" => op.has(trait_named(&arguments.string()?)?).into(),
            // What an op does to memory is read from its operands and attributes, which only a valid op is sure to have.
            "isPure" => (verify(&self.setting.context, op).is_ok() && op.is_pure()).into(),
            "isEquivalent" => op.is_equivalent_to(self.op(arguments.number()?)?).into(),
            "walk" => self.walk(op, arguments)?,
            "verify" => self.verify(op).map(|()| JsValue::UNDEFINED)?,
            "print" => self.print(op, arguments.any())?.into(),
            _ => return Err(unknown(question)),
        })
    }

    fn walk(&self, root: Op<'_>, arguments: &mut Arguments) -> Answer {
        let mut ops = Vec::new();
        match arguments.string()?.as_str() {
            "pre" => ops.extend(root.walk_deep()),
            "post" => walk_post_order(root, &mut ops),
            other => return Err(refusal(format_args!("a walk's order is 'pre' or 'post', not '{other}'"))),
        }
        if arguments.is_given() {
            let name = arguments.string()?;
            ops.retain(|op| op.name() == name);
        }
        Ok(self.ops(ops))
    }

    pub fn verify(&self, op: Op<'_>) -> Answer<()> {
        verify(&self.setting.context, op).map_err(|errors| self.setting.thrown(errors, op.body().root()))
    }

    /// Custom syntax relies on a valid op, so any other prints in the generic form, as in MLIR.
    fn print(&self, op: Op<'_>, options: JsValue) -> Answer<String> {
        let mut options = print_options(options)?;
        options.generic = options.generic || !has_custom_form(op);
        let printer =
            Printer { options: &options, source: Some(&self.setting.source), resources: &self.setting.resources };
        Ok(if self.placed(op).block().is_some() { printer.print_nested(op, &[]) } else { printer.print(op) })
    }

    fn read_value(&self, value: Value<'_>, question: &str) -> Answer {
        Ok(match question {
            "type" => value.ty().to_string().into(),
            "definingOp" => value.defining_op().map(|op| self.op_handle(op)).into(),
            "block" => value.parent_block().map(|block| self.block_handle(block)).into(),
            "index" => value.index().into(),
            "constant" => value.constant().map(attribute_id).into(),
            "uses" => list(value.uses().map(|used| pair(self.op_handle(used.op), used.index))),
            _ => return Err(unknown(question)),
        })
    }

    fn read_block(&self, block: Block<'_>, question: &str) -> Answer {
        Ok(match question {
            "arguments" => self.values(block.arguments()),
            "operations" => self.ops(block.ops()),
            "terminator" => block.terminator().map(|op| self.op_handle(op)).into(),
            "region" => block.region().map(|region| self.region_handle(region)).into(),
            "predecessors" => self.blocks(block.predecessors()),
            _ => return Err(unknown(question)),
        })
    }

    fn read_region(&self, region: Region<'_>, question: &str) -> Answer {
        Ok(match question {
            "blocks" => self.blocks(region.blocks()),
            "parent" => region.parent_op().map(|op| self.op_handle(op)).into(),
            _ => return Err(unknown(question)),
        })
    }
}

fn walk_post_order<'a>(root: Op<'a>, ops: &mut Vec<Op<'a>>) {
    for op in root.walk_post_order() {
        if op.is_stub() {
            walk_post_order(op.contents(), ops);
            ops.pop();
        }
        ops.push(op);
    }
}

fn trait_named(name: &str) -> Answer<Traits> {
    Ok(match name {
        "commutative" => Traits::COMMUTATIVE,
        "constantLike" => Traits::CONSTANT_LIKE,
        "isolatedFromAbove" => Traits::ISOLATED_FROM_ABOVE,
        "symbol" => Traits::SYMBOL,
        "symbolTable" => Traits::SYMBOL_TABLE,
        "terminator" => Traits::TERMINATOR,
        _ => return Err(refusal(format_args!("there is no trait '{name}'"))),
    })
}

pub fn unknown(command: &str) -> JsValue {
    refusal(format_args!("'{command}' cannot be asked here"))
}
