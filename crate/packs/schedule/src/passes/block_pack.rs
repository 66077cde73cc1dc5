//! `linalg-block-pack-matmul`.

use passlab_ir::{DYNAMIC, OpId, PatternWith, Rewriter, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::{GreedyOptions, apply_greedily};
use passlab_structured::linalg::{BatchMatmul, Generic, Matmul, Structured, is_projected_permutation};

use crate::structured::number;
use crate::structured::pack::{Product, pack_product, product_loops, transpose_packing};
use crate::structured::pad::harmless_padding;

pass! {
    /// Has each matrix product work on operands that are laid out in blocks.
    pub struct BlockPackMatmulPass: "linalg-block-pack-matmul" {
        /// The sizes of a block along m, n and k.
        block_factors: Vec<i64>,
        /// Also pack products whose sizes are not known to be multiples of those.
        allow_padding: bool = true,
        /// For m, n and k, make one block of the whole loop, padded to a multiple of this.
        mnk_padded_multiples: Vec<i64>,
        /// The places of m, n and k among the loops.
        mnk_order: Vec<i64>,
        /// Store the left input's blocks by columns.
        lhs_transpose_outer_blocks: bool = false,
        /// Store each block of the left input by columns.
        lhs_transpose_inner_blocks: bool = false,
        /// Store the right input's blocks by columns.
        rhs_transpose_outer_blocks: bool = true,
        /// Store each block of the right input by columns.
        rhs_transpose_inner_blocks: bool = true,
    }
}

impl Pass for BlockPackMatmulPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let order = if self.mnk_order.is_empty() { &[0, 1, 2] } else { &self.mnk_order[..] };
        let is_order = order.len() == 3 && (0..3).all(|place| order.contains(&place));
        if !is_order || ![0, 3].contains(&self.mnk_padded_multiples.len()) {
            let message =
                "expected mnk-order to be a permutation of 0, 1 and 2, and three mnk-padded-multiples or none";
            return Err(cx.fail(cx.op().plain_error(message)));
        }
        let pack = |rewriter: &mut Rewriter<'_>, op: OpId| self.pack(rewriter, op, order);
        let patterns = [&Generic, &Matmul, &BatchMatmul]
            .map(|def| PatternWith::with_state("BlockPackMatmul", &pack).rooted_at(def));
        let root = cx.op().id();
        apply_greedily(cx.body_mut(), root, &patterns.to_vec(), &GreedyOptions::default());
        Ok(())
    }
}

impl BlockPackMatmulPass {
    fn pack(&self, rewriter: &mut Rewriter<'_>, op: OpId, order: &[i64]) -> Option<()> {
        let view = rewriter.view::<Structured>(op);
        let factors = &self.block_factors;
        require!(factors.len() == 3 && factors.iter().all(|&size| size > 0), "there are not three block factors");
        require!(view.is_on_tensors(), "the op is not on tensors");
        let ranges = view.static_ranges();
        let is_matrix = |map| is_projected_permutation(map) && map.results.len() + 1 == ranges.len();
        require!(
            ranges.len() == 3 + usize::from(view.is(&BatchMatmul)) && view.maps().iter().all(is_matrix),
            "the op is no matrix product"
        );
        let loops = product_loops(view)?;
        require!(harmless_padding(view, &loops).is_ok(), "the body is no sum of products");
        let divides = |(&at, size): (&usize, &i64)| ranges[at] != DYNAMIC && ranges[at] % size == 0;
        require!(self.allow_padding || loops.iter().zip(factors).all(divides), "the blocks would need padding");

        let sizes: Vec<_> = factors.iter().copied().map(number).collect();
        let product = Product { order, sizes: &sizes, multiples: &self.mnk_padded_multiples };
        let mut packed = pack_product(rewriter, op, &product).ok()?;
        let inner = product_loops(rewriter.view::<Structured>(packed)).expect("a packed product is a product");
        let wanted = [
            (inner[0], self.lhs_transpose_outer_blocks, self.lhs_transpose_inner_blocks),
            (inner[2], self.rhs_transpose_outer_blocks, self.rhs_transpose_inner_blocks),
        ];
        for (input, (rows, is_outer_transposed, is_inner_transposed)) in wanted.into_iter().enumerate() {
            let view = rewriter.view::<Structured>(packed);
            let subscripts = view.maps().swap_remove(input).results;
            let batch = subscripts.len() - 4;
            // The order of two dimensions from `first` on, of which the rows are to come first unless it is transposed.
            let pair = |first: usize, rows: usize, is_transposed: bool| {
                if (subscripts[first].as_dim() == Some(rows as u32)) == is_transposed { [1, 0] } else { [0, 1] }
            };
            let blocks = pair(batch, rows - 3, is_outer_transposed).map(|at| at + batch as i64);
            let outer: Vec<_> = (0..batch as i64).chain(blocks).collect();
            let within = pair(batch + 2, rows, is_inner_transposed);
            let pack = view.operand(input).defining_op().expect("the input was packed").id();
            packed = transpose_packing(rewriter, pack, packed, [&outer, &within]).map_or(packed, |(new, ..)| new);
        }
        Some(())
    }
}
