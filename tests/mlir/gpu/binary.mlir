// RUN: --allow-unregistered-dialect
gpu.module @one <#gpu.select_object<1>> [#nvvm.target] {}
gpu.binary @two [#gpu.object<#nvvm.target, properties = {fast}, kernels = <[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"k", (i1) -> (), arg_attrs = [{}], metadata = {registers = 4}>]>, bin = "x">, #gpu.object<#nvvm.target, "y">]
