//! A thread's own copies of the reduced variables, and the branches that run the regions of their declarations.

use passlab_ir::{BlockId, Mapping, Op, OpDef, OpId, Position, Region, Type, ValueId};
use passlab_llvm::llvm::Br;
use passlab_llvm::passes::to_llvm::Emitter;
use passlab_parallel::omp::{Bindings, DeclareReduction, Yield};

use super::Lowering;

pub struct OwnCopy<'a> {
    declaration: DeclareReduction<'a>,
    original: ValueId,
    own: ValueId,
}

/// A new block after the one that the emitter is at the end of.
pub fn next_block(emit: &mut Emitter<'_, '_>, arguments: &[Type]) -> BlockId {
    let current = emit.block(emit.resolve(emit.position()).0);
    let region = current.region().expect("the block is in a region").id();
    let next = current.next().map(|next| next.id());
    emit.create_block(region, next, arguments)
}

pub fn jump(emit: &mut Emitter<'_, '_>, to: BlockId, values: &[ValueId]) {
    Br::builder(emit).dest_operands(values).dest(to).create();
}

/// Has each of these blocks that ends with this kind of terminator branch to `to` instead.
pub fn redirect(emit: &mut Emitter<'_, '_>, blocks: &[BlockId], terminator: &OpDef, to: BlockId) {
    let ends = blocks.iter().filter_map(|&block| emit.block(block).last_op()).filter(|end| end.is(terminator));
    for end in ends.map(Op::id).collect::<Vec<_>>() {
        let values = emit.op(end).operands().slice(..emit.block(to).arguments().len()).ids();
        emit.inside(Position::Before(end), |rewriter| {
            Br::builder(rewriter).dest_operands(&values).dest(to).replace(end)
        });
    }
}

/// Runs a copy of a region of a declaration, and gives what it yields. The emitter is at the end of a block.
fn run(emit: &mut Emitter<'_, '_>, source: Region<'_>, arguments: &[ValueId]) -> ValueId {
    let after = next_block(emit, &[emit.type_of(arguments[0])]);
    let target = emit.block(after).region().expect("the block is in a region").id();
    let mut mapping = Mapping::default();
    emit.silently().clone_region(Some(source.body()), source.id(), target, Some(after), &mut mapping);
    let blocks: Vec<_> = source.blocks().map(|block| mapping.block(block.id())).collect();
    jump(emit, blocks[0], arguments);
    redirect(emit, &blocks, &Yield, after);
    emit.go_to(Position::End(after)).block(after).argument(0).id()
}

impl<'a> Lowering<'a> {
    /// Makes the copies, and has the op's region use them.
    pub(super) fn start_reductions(&self, emit: &mut Emitter<'_, '_>, op: OpId) -> Vec<OwnCopy<'a>> {
        let Bindings { variables, arguments, symbols, .. } = Bindings::reductions(emit.op(op));
        let (variables, arguments) = (variables.ids(), arguments.ids());
        let mut copies = Vec::new();
        for ((original, argument), &symbol) in variables.into_iter().zip(arguments).zip(symbols) {
            let declaration = self.declaration(symbol);
            let mold = emit.load(original, declaration.ty());
            let neutral = run(
                emit,
                declaration.init(),
                &vec![mold; declaration.init().entry().map_or(1, |it| it.arguments().len())],
            );
            let own = emit.spill(neutral);
            emit.replace_all_uses(argument, own);
            copies.push(OwnCopy { declaration, original, own });
        }
        copies
    }

    pub(super) fn finish_reductions(&mut self, emit: &mut Emitter<'_, '_>, copies: &[OwnCopy<'_>]) {
        if copies.is_empty() {
            return;
        }
        let lock = self.runtime.lock(emit);
        self.runtime.call(emit, "__kmpc_critical", &[lock]);
        for &OwnCopy { declaration, original, own } in copies {
            let pair = [original, own].map(|address| emit.load(address, declaration.ty()));
            let total = run(emit, declaration.combiner(), &pair);
            emit.store(total, original);
        }
        self.runtime.call(emit, "__kmpc_end_critical", &[lock]);
    }
}
