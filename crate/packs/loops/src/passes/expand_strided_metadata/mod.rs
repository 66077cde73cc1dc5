//! `expand-strided-metadata`: spells out what each view does to a memref's offset, sizes and strides.

mod views;

use passlab_core::arith;
use passlab_core::indexing::{Slice, mixed};
use passlab_core::memref::{
    Alloc, Alloca, AssumeAlignment, CollapseShape, ExpandShape, ExtractAlignedPointer, ExtractStridedMetadata,
    GetGlobal, MemorySpaceCast, ReinterpretCast, SubView, build_reinterpret,
};
use passlab_ir::{Attr, FoldResult, OpDef, OpId, Pattern, Rewriter, Type, ValueIds};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use passlab_core::bodies::apply_patterns;
use views::{Parts, product};

pass! {
    /// Replaces subviews and reshapes by arithmetic on offsets, sizes and strides, and one `memref.reinterpret_cast`.
    pub struct ExpandStridedMetadataPass: "expand-strided-metadata" {}
    counters: [("num-rewritten", "Number of patterns applied")],
}

impl Pass for ExpandStridedMetadataPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let outcome = apply_patterns(cx, &PATTERNS.to_vec());
        cx.count("num-rewritten", outcome.rewritten);
        Ok(())
    }
}

/// A pattern that replaces the parts of a memref which an op of one of these kinds makes.
macro_rules! parts_of {
    ($name:literal, $($kind:ident)|+, $resolve:path) => {
        Pattern::new($name, |rewriter, op| replace_parts(rewriter, op, &[$(&$kind),+], $resolve))
            .rooted_at(&ExtractStridedMetadata)
    };
}

pub static PATTERNS: [Pattern; 13] = [
    Pattern::new("SubviewFolder", |rewriter, op| reinterpret(rewriter, op, views::subview)).rooted_at(&SubView),
    Pattern::new("ReshapeFolder", |rewriter, op| reinterpret(rewriter, op, views::expansion)).rooted_at(&ExpandShape),
    Pattern::new("ReshapeFolder", |rewriter, op| reinterpret(rewriter, op, views::collapse)).rooted_at(&CollapseShape),
    Pattern::new("RewriteExtractAlignedPointerAsIndexOfViewLikeOp", pointer_of_view).rooted_at(&ExtractAlignedPointer),
    parts_of!("ExtractStridedMetadataOpAllocFolder", Alloc | Alloca, whole_buffer),
    parts_of!("ExtractStridedMetadataOpCollapseShapeFolder", CollapseShape, views::collapse),
    parts_of!("ExtractStridedMetadataOpExpandShapeFolder", ExpandShape, views::expansion),
    parts_of!("ExtractStridedMetadataOpGetGlobalFolder", GetGlobal, whole_buffer),
    parts_of!("ExtractStridedMetadataOpReinterpretCastFolder", ReinterpretCast, reinterpretation),
    parts_of!("ExtractStridedMetadataOpSubviewFolder", SubView, views::subview),
    parts_of!("ExtractStridedMetadataOpMemorySpaceCastFolder", MemorySpaceCast, other_space),
    parts_of!("ExtractStridedMetadataOpAssumeAlignmentFolder", AssumeAlignment, views::source_parts),
    parts_of!("ExtractStridedMetadataOpExtractStridedMetadataFolder", ExtractStridedMetadata, base_alone),
];

/// Works out the parts of the memref that an op makes.
type Resolve = fn(&mut Rewriter<'_>, maker: OpId) -> Option<Parts>;

fn reinterpret(rewriter: &mut Rewriter<'_>, view: OpId, resolve: Resolve) -> Option<()> {
    let ty = rewriter.op(view).result(0).ty();
    let (base, parts) = resolve(rewriter, view)?;
    build_reinterpret(rewriter, base, &parts, ty).replace(view);
    Some(())
}

fn replace_parts(rewriter: &mut Rewriter<'_>, op: OpId, kinds: &[&OpDef], resolve: Resolve) -> Option<()> {
    let maker = rewriter.op(op).operand(0).defining_op().filter(|maker| kinds.contains(&maker.def()))?.id();
    let (base, Slice { offsets, sizes, strides }) = resolve(rewriter, maker)?;
    let numbers = [offsets, sizes, strides].concat().into_iter();
    let numbers = numbers.map(|number| arith::value_of(rewriter, number, Type::INDEX));
    let values: ValueIds = std::iter::once(base).chain(numbers).collect();
    rewriter.replace_op(op, &values);
    Some(())
}

fn at_start(sizes: Vec<FoldResult>, strides: Vec<FoldResult>) -> Slice {
    Slice { offsets: vec![Attr::index(0).into()], sizes, strides }
}

/// An allocation or a global is its own base, and is laid out row by row.
fn whole_buffer(rewriter: &mut Rewriter<'_>, maker: OpId) -> Option<Parts> {
    let buffer = Some(rewriter.op(maker).result(0)).filter(|buffer| buffer.ty().has_identity_layout())?;
    let ty = buffer.ty();
    let mut base = buffer.id();
    let sizes = mixed(ty.shape()?, rewriter.op(maker).operands());
    let mut strides: Vec<_> = (1..=sizes.len()).rev().map(|inner| product(rewriter, &sizes[inner..])).collect();
    strides.reverse();
    if !sizes.is_empty() {
        base = build_reinterpret(rewriter, base, &at_start(Vec::new(), Vec::new()), ty.with_shape(&[])).value();
    }
    Some((base, at_start(sizes, strides)))
}

fn reinterpretation(rewriter: &mut Rewriter<'_>, maker: OpId) -> Option<Parts> {
    let (base, _) = views::source_parts(rewriter, maker)?;
    Some((base, Slice::of(rewriter.op(maker))))
}

fn other_space(rewriter: &mut Rewriter<'_>, maker: OpId) -> Option<Parts> {
    let ty = rewriter.op(maker).result(0).ty();
    let (base, parts) = views::source_parts(rewriter, maker)?;
    let base_type = Type::memref(&[], ty.element_or_self(), None, ty.memory_space());
    Some((MemorySpaceCast::builder(rewriter).source(base).dest(base_type).create_value(), parts))
}

fn base_alone(rewriter: &mut Rewriter<'_>, maker: OpId) -> Option<Parts> {
    Some((rewriter.op(maker).result(0).id(), at_start(Vec::new(), Vec::new())))
}

/// A subview and a reinterpretation have the base of their source.
fn pointer_of_view(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let viewed = rewriter.op(op).operand(0);
    let view = viewed.defining_op().filter(|view| view.is(&SubView) || view.is(&ReinterpretCast))?;
    let source = Some(view.operand(0)).filter(|&source| source != viewed)?.id();
    rewriter.set_operand(op, 0, source);
    Some(())
}
