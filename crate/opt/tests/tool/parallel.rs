//! Running kernels and OpenMP regions. mlir-runner would need a GPU, so each expected value is worked out here.

use passlab_opt::runner;

use crate::memory::{self, Memory, run_tool};

fn run(flags: &str, input: &str) -> Memory {
    run_tool(flags, input, |arguments, host| runner::run(arguments, passlab::registry(), runner::LIMITS, host))
}

/// What `@main` gives before any pass, and after each longer start of a pipeline.
fn results_along(passes: &[&str], input: &str) -> Vec<String> {
    let result = |count: usize| {
        let lowered = memory::run(&passes[..count].join(" "), input);
        assert_eq!(lowered.stderr, "");
        run("", &lowered.stdout).transcript()
    };
    (0..=passes.len()).map(result).collect()
}

/// One block of 64 threads, each of which sets `%result`. The function gives that of thread 5.
fn in_block(body: &str) -> String {
    format!(
        "func.func @main() -> i32 {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c5 = arith.constant 5 : index
          %c64 = arith.constant 64 : index
          %out = gpu.alloc () : memref<64xi32>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
              threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) workgroup(%shared : memref<64xi32, 3>) {{
            %own = arith.index_cast %tx : index to i32
            {body}
            memref.store %result, %out[%tx] : memref<64xi32>
            gpu.terminator
          }}
          %host = memref.alloca() : memref<64xi32>
          gpu.memcpy %host, %out : memref<64xi32>, memref<64xi32>
          gpu.dealloc %out : memref<64xi32>
          %fifth = memref.load %host[%c5] : memref<64xi32>
          return %fifth : i32
        }}"
    )
}

#[test]
fn threads_wait_at_barriers_in_loops_and_branches() {
    // In each of five rounds, a thread takes the number of the next.
    let input = in_block(
        "%next = affine.apply affine_map<(d0) -> ((d0 + 1) mod 64)>(%tx)
         %result = scf.for %round = %c0 to %c5 step %c1 iter_args(%held = %own) -> i32 {
           memref.store %held, %shared[%tx] : memref<64xi32, 3>
           gpu.barrier
           %taken = memref.load %shared[%next] : memref<64xi32, 3>
           %always = arith.cmpi eq, %bx, %c0 : index
           scf.if %always { gpu.barrier }
           scf.yield %taken : i32
         }",
    );
    let passes = ["--gpu-kernel-outlining", "--scf-for-to-while", "--convert-scf-to-cf"];
    assert_eq!(results_along(&passes, &input), ["10\n"; 4]);
}

#[test]
fn collective_ops_combine_the_right_threads() {
    let with_width = |op: &str| format!("%two = arith.constant 2 : i32  %width = arith.constant 32 : i32  {op}");
    for (body, expected) in [
        ("%result = gpu.all_reduce add %own {} : (i32) -> i32".into(), (0..64).sum::<i32>()),
        ("%result = gpu.subgroup_reduce maxsi %own : (i32) -> i32".into(), 31),
        ("%result = gpu.subgroup_reduce add %own cluster(size = 4, stride = 2) : (i32) -> i32".into(), 1 + 3 + 5 + 7),
        (with_width("%result, %valid = gpu.shuffle xor %own, %two, %width : i32"), 7),
        (with_width("%result, %valid = gpu.shuffle up %own, %two, %width : i32"), 3),
        (with_width("%result = gpu.subgroup_broadcast %own, specific_lane %two : i32"), 2),
        ("%result, %valid = gpu.rotate %own, 4, 8 : i32".into(), 1),
    ] {
        assert_eq!(run("", &in_block(&body)).transcript(), format!("{expected}\n"), "{body}");
    }
}

#[test]
fn a_barrier_that_some_threads_miss_stops_the_program() {
    let body = "%result = arith.addi %own, %own : i32
                %is_low = arith.cmpi ult, %tx, %c5 : index
                scf.if %is_low { gpu.barrier }";
    assert!(run("", &in_block(body)).stderr.contains("only 5 of 64 threads come to it"));
}

#[test]
fn a_barrier_in_a_called_function_is_refused() {
    let input = in_block("%result = arith.addi %own, %own : i32  func.call @wait() : () -> ()")
        + "func.func @wait() { gpu.barrier  return }";
    assert!(run("", &input).stderr.contains("can run 'gpu.barrier' only in a kernel's own body"));
}

/// Gives 100 + (2 + 5 + 8) * 3, which is the sum of row 3.
const ROW_SUMS: &str = "func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %start = arith.constant 100 : i32
  %sums = memref.alloca() : memref<10xi32>
  scf.parallel (%i) = (%c1) to (%c10) step (%c2) {
    %sum = scf.parallel (%j) = (%c2) to (%c10) step (%c3) init (%start) -> i32 {
      %product = arith.muli %i, %j : index
      %term = arith.index_cast %product : index to i32
      scf.reduce(%term : i32) {
      ^bb0(%a: i32, %b: i32):
        %both = arith.addi %a, %b : i32
        scf.reduce.return %both : i32
      }
    }
    memref.store %sum, %sums[%i] : memref<10xi32>
  }
  %third = memref.load %sums[%c3] : memref<10xi32>
  return %third : i32
}";

#[test]
fn a_nest_keeps_its_value_on_the_way_to_a_kernel() {
    let passes = [
        "--gpu-map-parallel-loops",
        "--convert-parallel-loops-to-gpu",
        "--gpu-launch-sink-index-computations",
        "--gpu-kernel-outlining",
        "--canonicalize",
    ];
    assert!(memory::run(&passes.join(" "), ROW_SUMS).stdout.contains("gpu.launch_func"));
    assert_eq!(results_along(&passes, ROW_SUMS), ["145\n"; 6]);
}

#[test]
fn a_nest_keeps_its_value_on_the_way_to_openmp() {
    let passes = ["--convert-scf-to-openmp", "--canonicalize", "--convert-openmp-to-llvm"];
    assert_eq!(results_along(&passes, ROW_SUMS), ["145\n"; 4]);
}

#[test]
fn tasks_pass_their_values_on() {
    assert_eq!(run("", include_str!("../../../../tests/mlir/async/syntax.mlir")).transcript(), "37\n");
}

#[test]
fn a_team_reduces_over_a_loop_that_counts_down() {
    assert_eq!(run("", include_str!("../../../../tests/mlir/openmp/team.mlir")).transcript(), "37\n");
}
