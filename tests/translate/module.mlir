// What stands at the top of a module, the attributes of functions, and control flow.

module attributes {llvm.target_triple="x86_64-unknown-linux-gnu", llvm.ident="me", llvm.commandline="cc", llvm.module_asm=["a","b"], llvm.dependent_libraries=["m"], dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, f80 = dense<[32,128]> : vector<2xi64>, !llvm.ptr<270> = dense<32> : vector<4xi64>, !llvm.ptr = dense<[64,64,64,32]> : vector<4xi64>, index=32, "dlti.endianness" = "little", "dlti.mangling_mode"="e", "dlti.stack_alignment"=128, "dlti.legal_int_widths"=array<i32: 8,16>, "dlti.alloca_memory_space"=5:ui64, "dlti.function_pointer_alignment"=#dlti.function_pointer_alignment<32, function_dependent = true>>} {
llvm.comdat @c { llvm.comdat_selector @any any
 llvm.comdat_selector @g2 largest }
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<error, "x", "y">]
llvm.linker_options ["a", "b"]
llvm.mlir.global internal thread_local unnamed_addr constant @g(dense<[1.5,2.1]> : tensor<2xf32>) comdat(@c::@any) {addr_space=1:i32, alignment=8, section="s", dso_local} : !llvm.array<2 x f32>
llvm.mlir.global external hidden @g2(1 : i32) comdat(@c::@g2) {externally_initialized, dso_local} : i32
llvm.mlir.global external @g3() : !llvm.struct<"a b", (i32, struct<"in", packed (i8)>, struct<"o", opaque>)>
llvm.mlir.global weak @g4() : i32
llvm.mlir.global extern_weak @g5() : i32
llvm.mlir.alias private @al : i32 { %0 = llvm.mlir.addressof @g2 : !llvm.ptr
 llvm.return %0 : !llvm.ptr }
llvm.mlir.global_ctors ctors = [@k], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.ifunc external @ifn : !llvm.func<void ()>, !llvm.ptr @r
llvm.func @r() -> !llvm.ptr { %0 = llvm.mlir.addressof @k : !llvm.ptr
 llvm.return %0 : !llvm.ptr }
llvm.func @k() { llvm.return }
llvm.func @d(!llvm.ptr {llvm.noalias, llvm.align=4, llvm.nocapture, llvm.byval=i32, llvm.dereferenceable=8, llvm.noundef, llvm.nonnull, llvm.readonly,llvm.nofree, llvm.dead_on_unwind, llvm.writable, llvm.dead_on_return}, i32 {llvm.signext, llvm.inreg, llvm.range=#llvm.constant_range<i32, 0, -5>, llvm.returned}, ...) -> (i32 {llvm.zeroext, llvm.noundef})
llvm.func internal local_unnamed_addr fastcc @f(%p: !llvm.ptr, %c: i1, %x: i32) vscale_range(1,2) attributes {no_inline, no_unwind, will_return, convergent, optimize_none, inline_hint, passthrough=["cold", "zz", ["a","b"], ["alignstack","16"],"mustprogress"], target_cpu="x", tune_cpu="y", target_features=#llvm.target_features<["+a","-b"]>, frame_pointer=#llvm.framePointerKind<all>, uwtable_kind=#llvm.uwtableKind<sync>, memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = read, targetMem0 = none, targetMem1 = none>, section="t", alignment=16, garbageCollector="gc", personality=@k, function_entry_count=3, no_infs_fp_math=true, denormal_fp_math="ieee", fp_contract="on", prefer_vector_width="1", reciprocal_estimates="a", instrument_function_entry="e", arm_streaming, arm_new_za, reqd_work_group_size=array<i32:1,2>, work_group_size_hint=array<i32:1>, intel_reqd_sub_group_size=2:i32, vec_type_hint=#llvm.vec_type_hint<hint=i32, is_signed=true>} {
 %n = llvm.mlir.zero : !llvm.ptr
 %1 = llvm.load volatile %p atomic syncscope("a") acquire invariant invariant_group {alignment=4, nontemporal} : !llvm.ptr -> i32
 %q = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr
 %2 = llvm.atomicrmw volatile _and %p, %x monotonic : !llvm.ptr, i32
 %3 = llvm.cmpxchg weak %p, %x, %x acq_rel monotonic : !llvm.ptr, i32
 llvm.fence seq_cst
 %4 = llvm.call tail @d(%p, %x) vararg(!llvm.func<i32 (ptr, i32, ...)>) ["tag"(%x : i32)] {no_unwind} : (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.noundef})
 %5 = llvm.inline_asm has_side_effects is_align_stack asm_dialect = intel "a\n", "=r,r" %x : (i32) -> i32
 %a = llvm.alloca inalloca %x x i64 : (i32) -> !llvm.ptr<5>
 llvm.cond_br %c weights([1,2]), ^a(%x : i32), ^a(%1 : i32)
^a(%v: i32):
 llvm.switch %v : i32, ^b [1: ^b, 2: ^a(%2: i32), 3: ^a(%x: i32)] 
^dead:
 llvm.br ^a(%x: i32)
^b:
 llvm.invoke @k() to ^c unwind ^l : () -> ()
^c:
 llvm.unreachable
^l:
 %l = llvm.landingpad cleanup (catch %n : !llvm.ptr) : !llvm.struct<(ptr, i32)>
 llvm.resume %l : !llvm.struct<(ptr, i32)>
}
}
