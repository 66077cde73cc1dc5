//! `gpu.launch_func`: the launch of a kernel by its name.

use passlab_core::builtin;
use passlab_ir::interfaces::Function;
use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot, list, separated};
use passlab_ir::{
    ANY_TYPE, Attr, I32, Op, SymbolRef, SymbolTable, Type, TypeRule, Values, Verified, ensure, ops, type_constraints,
};

use super::tokens::{ASYNC, TOKEN};
use super::{Binary, CONTAINER_MODULE, DIALECT, Func, KERNEL, ModuleOp};

type_constraints! {
    SIZE "index or 32-bit signless integer or 64-bit signless integer" = |ty| [Type::INDEX, Type::I32, Type::I64].contains(&ty);
}

ops! {
    pub(super) LAUNCH_FUNC_OPS;

    /// Runs a kernel once for each thread of each block of a grid.
    LaunchFunc "gpu.launch_func" {
        operands: [
            dependencies: TOKEN[*],
            grid_x as "gridSizeX": SIZE, grid_y as "gridSizeY": SIZE, grid_z as "gridSizeZ": SIZE,
            block_x as "blockSizeX": SIZE, block_y as "blockSizeY": SIZE, block_z as "blockSizeZ": SIZE,
            cluster_x: SIZE[?], cluster_y: SIZE[?], cluster_z: SIZE[?],
            shared_bytes: I32[?],
            arguments: ANY_TYPE[*],
            queue: ANY_TYPE[?],
        ],
        results: [token: TOKEN[?]],
        properties: [kernel: SymbolRef],
        traits: [OPERAND_SEGMENTS],
        types: [TypeRule::Same(&["gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ"])],
        format: "custom<Async>(type($token), $dependencies) (`<` $queue^ `:` type($queue) `>`)? $kernel \
                 (`clusters` `in` ` ` `(` $cluster_x^ `,` $cluster_y `,` $cluster_z `)`)? \
                 `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)` \
                 `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)` \
                 custom<SizeType>(type($gridSizeX), ref($cluster_x), type($cluster_x), type($cluster_y), type($cluster_z)) \
                 (`dynamic_shared_memory_size` $shared_bytes^)? custom<Arguments>($arguments, type($arguments)) attr-dict",
        directives: [
            ASYNC,
            Directive { name: "SizeType", parse: parse_size_type, print: print_size_type },
            Directive { name: "Arguments", parse: parse_arguments, print: print_arguments },
        ],
        verify: verify_clusters,
        verify_symbol_uses: verify_kernel,
    }
}

impl<'a> LaunchFunc<'a> {
    /// The three sizes of the grid, those of a block, and those of a cluster if there are any.
    pub fn sizes(self) -> Values<'a> {
        self.operands().slice(self.operand_group_range(1).start..self.operand_group_range(9).end)
    }
}

/// `: i64`, or nothing for `index`.
fn parse_size_type(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let ty = if parser.take(":") { parser.ty()? } else { Type::INDEX };
    slots[0].types.push(ty);
    if !slots[1].operands.is_empty() {
        slots[2..].iter_mut().for_each(|slot| slot.types.push(ty));
    }
    Ok(())
}

fn print_size_type(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    if slots[0].types[..] != [Type::INDEX] {
        printer.text(": ");
        printer.types(&slots[0].types);
    }
}

/// `args(%a : type, …)`, or nothing.
fn parse_arguments(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    if parser.take("args") {
        let pairs = list(parser, Delimiter::Parens, |parser| Ok((parser.operand()?, parser.colon_type()?)))?;
        (slots[0].operands, slots[1].types) = pairs.into_iter().unzip();
    }
    Ok(())
}

fn print_arguments(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    if !slots[0].values.is_empty() {
        printer.text("args(");
        separated(printer, slots[0].values.clone(), |printer, argument| {
            printer.value(argument);
            printer.text(" : ");
            printer.ty(argument.ty());
        });
        printer.text(")");
    }
}

fn verify_clusters(launch: LaunchFunc<'_>) -> Verified {
    let types = launch.sizes().slice(6..).types();
    ensure!(launch, matches!(types.len(), 0 | 3), "cluster size must be all present");
    ensure!(launch, types.iter().all(|&ty| ty == types[0]), "expects types of the cluster dimensions must be the same");
    Ok(())
}

fn verify_kernel(launch: LaunchFunc<'_>, table: &SymbolTable<'_>) -> Verified {
    if !table.op().is(&builtin::ModuleOp) {
        return Ok(());
    }
    ensure!(
        launch,
        table.op().attr(CONTAINER_MODULE) == Some(Attr::UNIT),
        "expected the closest surrounding module to have the '{CONTAINER_MODULE}' attribute"
    );
    // As in mlir-opt, only a launch directly in a function has its kernel checked.
    let is_checked = launch.parent_op().is_some_and(|parent| parent.symbol_name().is_some() && parent != table.op());
    let reference = launch.kernel();
    let Some((root, _)) = reference.as_symbol_ref().filter(|_| is_checked) else { return Ok(()) };
    match table.get(root) {
        None => return Err(launch.error(format_args!("kernel container '{root}' is undefined"))),
        Some(container) if container.is(&Binary) => return Ok(()),
        Some(container) => ensure!(launch, container.is(&ModuleOp), "kernel module '{root}' is undefined"),
    }
    let Some(kernel) = table.resolve(reference) else {
        return Err(launch.error(format_args!("kernel function '{reference}' is undefined")));
    };
    if kernel.def().is_foreign() {
        return Ok(());
    }
    if kernel.interface::<Function>().is_none() {
        let error = launch.error(format_args!("referenced kernel '{reference}' is not a function"));
        return Err(error.with_note(kernel.location(), "see the kernel definition here"));
    }
    ensure!(launch, kernel.attr(KERNEL) == Some(Attr::UNIT), "kernel function is missing the '{KERNEL}' attribute");
    let Some(inputs) = kernel.cast::<Func>().map(Func::inputs) else { return Ok(()) };
    let given = launch.arguments().len();
    ensure!(launch, given == inputs.len(), "got {given} kernel operands but expected {}", inputs.len());
    for (index, (argument, &wanted)) in launch.arguments().zip(inputs).enumerate() {
        ensure!(launch, argument.ty() == wanted, "type of function argument {index} does not match");
    }
    Ok(())
}
