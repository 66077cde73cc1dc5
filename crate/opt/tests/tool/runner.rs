//! `passlab-runner`: its flags, its stops and its costs. scripts/run-programs.js compares its values with mlir-runner's.

use passlab::eval::Limits;
use passlab_opt::runner;

use crate::memory::{Memory, run_tool};

fn run(flags: &str, input: &str) -> Memory {
    let limits = Limits { depth: 100, ..runner::LIMITS };
    run_tool(flags, input, |arguments, host| runner::run(arguments, passlab::registry(), limits, host))
}

fn main_with(body: &str) -> String {
    format!(
        "func.func @main() {{\n%c0 = arith.constant 0 : index\n%c4 = arith.constant 4 : index\n\
         %m = memref.alloc() : memref<4xi32>\n{body}\nreturn\n}}"
    )
}

#[test]
fn results_are_printed_as_mlir_runner_prints_them() {
    let returning = |value: &str, ty: &str| {
        format!("func.func @main() -> {ty} {{ %0 = arith.constant {value} : {ty}  return %0 : {ty} }}")
    };
    assert_eq!(run("", &returning("42.5", "f32")).stdout, "4.250000e+01\n");
    assert_eq!(run("-entry-point-result i32 -O3", &returning("-7", "i32")).stdout, "-7\n");
    assert_eq!(run("--entry-point-result=void", &returning("1", "i32")).stdout, "");
    assert!(run("--entry-point-result=i64", &returning("1", "i32")).stderr.contains("only single i64"));
    assert!(run("-e other", &returning("1", "i32")).stderr.contains("entry point not found"));
    assert_eq!(run("--shared-libs=/lib/libmlir_c_runner_utils.so", &returning("1", "i32")).status, 0);
    assert!(run("--shared-libs=libcuda.so", &returning("1", "i32")).stderr.contains("loads no library"));
}

/// The order and the text are mlir-runner's.
#[test]
fn the_result_comes_ahead_of_text_that_is_not_flushed() {
    let text = "llvm.func @fflush(!llvm.ptr) -> i32
    func.func @main() -> i32 {
      %one = arith.constant 1 : i32
      %two = arith.constant 2 : i32
      %all = llvm.mlir.zero : !llvm.ptr
      vector.print %one : i32
      %zero = llvm.call @fflush(%all) : (!llvm.ptr) -> i32
      vector.print %two : i32
      return %zero : i32
    }";
    assert_eq!(run("--entry-point-result=i32", text).stdout, "1\n0\n2\n");
}

const MATMUL: &str = "func.func @f(%a: tensor<?x2xi32>, %b: tensor<2x2xi32>) -> tensor<?x2xi32> {
  %c = linalg.matmul ins(%a, %b : tensor<?x2xi32>, tensor<2x2xi32>) outs(%a : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %c : tensor<?x2xi32>
}";

#[test]
fn arguments_take_the_shapes_of_their_types() {
    assert_eq!(run("-e f --arguments='[[1, 2]], [5, 6, 7, 8]'", MATMUL).stdout, "[[20, 24]]\n");
    for (arguments, complaint) in [
        ("1", "takes 2 arguments, and got 1"),
        ("[1, 2, 3], [1, 2, 3, 4]", "is no value of 'tensor<?x2xi32>'"),
        ("[1, 2.5], [1, 2, 3, 4]", "2.5 is no value of 'i32'"),
        ("[[1, 2], [3]]", "differ in length"),
        ("[1, x]", "'x' is not a number"),
        ("[1", "not closed"),
    ] {
        let result = run(&format!("-e f --arguments='{arguments}'"), MATMUL);
        assert!(result.status == 1 && result.stderr.contains(complaint), "{arguments}: {}", result.stderr);
    }
}

#[test]
fn undefined_behaviour_stops_at_its_op() {
    for (body, complaint) in [
        ("%x = memref.load %m[%c4] : memref<4xi32>", "out of bounds"),
        ("memref.dealloc %m : memref<4xi32>  %x = memref.load %m[%c0] : memref<4xi32>", "after free"),
        ("memref.dealloc %m : memref<4xi32>  memref.dealloc %m : memref<4xi32>", "double free"),
        ("%x = memref.load %m[%c0] : memref<4xi32>  vector.print %x : i32", "never set"),
        ("%x = ub.poison : i1  scf.if %x {}", "branch on poison"),
        ("%x = arith.divui %c4, %c0 : index", "zero"),
    ] {
        let result = run("", &main_with(body));
        let first = result.stderr.lines().next().unwrap_or_default();
        assert!(
            first.starts_with("<stdin>:5:") && first.contains("undefined behaviour") && first.contains(complaint),
            "{first}"
        );
        assert_eq!(result.status, 1);
    }
}

#[test]
fn limits_and_leaks_are_messages() {
    let endless = "func.func @main() { cf.br ^a\n^a: cf.br ^a }";
    assert!(run("--max-steps=1000", endless).stderr.contains("has not ended after 1000 steps"));
    let deep = run("", "func.func @main() { call @main() : () -> ()  return }").stderr;
    assert!(deep.contains("nest more than 100 deep") && deep.contains("called from @main"), "{deep}");
    assert!(run("", &main_with("%x = memref.alloc() : memref<4000000000xi8>")).stderr.contains("limit of 1024 MiB"));
    let leaking = run("", &main_with(""));
    assert!(leaking.status == 0 && leaking.stderr.starts_with("<stdin>:4:6: warning: 16 bytes are never freed"));
    assert_eq!(run("", &main_with("memref.dealloc %m : memref<4xi32>")).stderr, "");
}

/// 64 rows of 256 bytes are 256 lines. Down the columns, 1 KiB holds none of them until it is used again.
#[test]
fn cache_misses_follow_the_order_of_the_loops() {
    let fill = |indices: &str| {
        format!(
            "func.func @main() {{ %m = memref.alloca() : memref<64x64xi32>  %x = arith.constant 1 : i32
               affine.for %i = 0 to 64 {{ affine.for %j = 0 to 64 {{ affine.store %x, %m[{indices}] : memref<64x64xi32> }} }}
               return }}"
        )
    };
    let costs = |indices| run("--costs --cache-size=1024", &fill(indices)).stderr;
    assert!(
        costs("%i, %j")
            .ends_with("0 loads, 4096 stores, 16384 bytes allocated, 0 copied, 16384 at the peak, 256 cache misses\n")
    );
    assert!(costs("%j, %i").ends_with(" 4096 cache misses\n"));
}

#[test]
fn tosa_runs() {
    let text = "func.func @f(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
      %0 = tosa.abs %x : (tensor<2x2xf32>) -> tensor<2x2xf32>
      %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
      return %1 : tensor<2x1xf32>
    }";
    assert_eq!(run("-e f --arguments='[1, -2, -3, 4]'", text).stdout, "[[3.0], [7.0]]\n");
}
