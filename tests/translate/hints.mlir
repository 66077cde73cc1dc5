// Aliasing, loop hints and weights.

#r = #llvm.tbaa_root<id = "root">
#t = #llvm.tbaa_type_desc<id = "int", members = {<#r, 0>}>
#tag = #llvm.tbaa_tag<base_type = #t, access_type = #t, offset = 0, constant = true>
#d = #llvm.alias_scope_domain<id = distinct[0]<>, description = "dom">
#s = #llvm.alias_scope<id = distinct[1]<>, domain = #d, description = "sc">
#s2 = #llvm.alias_scope<id = "name", domain = #d>
#g = #llvm.access_group<id = distinct[2]<>>
#g2 = #llvm.access_group<id = distinct[3]<>>
#f = #llvm.loop_annotation<disableNonforced = true>
#l = #llvm.loop_annotation<disableNonforced = false, mustProgress=true, isVectorized=false, vectorize=<disable=true, predicateEnable=true, scalableEnable=false, width=4:i32, followupVectorized=#f, followupEpilogue=#f, followupAll=#f>, interleave=<count=2:i32>, unroll=<disable=false, count=3:i32, runtimeDisable=true, full=true, followupUnrolled=#f, followupRemainder=#f, followupAll=#f>, unrollAndJam=<disable=true,count=2:i32,followupOuter=#f,followupInner=#f,followupRemainderOuter=#f,followupRemainderInner=#f,followupAll=#f>, licm=<disable=true,versioningDisable=true>, distribute=<disable=true,followupCoincident=#f,followupSequential=#f,followupFallback=#f,followupAll=#f>, pipeline=<disable=true,initiationinterval=1:i32>, peeled=<count=2:i32>, unswitch=<partialDisable=true>, parallelAccesses=#g,#g2>
llvm.func @f(%p: !llvm.ptr, %c: i1) {
 llvm.intr.experimental.noalias.scope.decl #s
 %0 = llvm.load %p dereferenceable<bytes=8, mayBeNull=true> {nontemporal, tbaa=[#tag], alias_scopes=[#s], noalias_scopes=[#s,#s2], access_groups=[#g,#g2]} : !llvm.ptr -> !llvm.ptr
 llvm.store %c, %p {access_groups=[#g], llvm.mmra=#llvm.mmra_tag<"a":"b">} : i1, !llvm.ptr
 llvm.br ^a
^a:
 llvm.cond_br %c weights([1,2]), ^a, ^b {loop_annotation=#l}
^b:
 llvm.return
}
