// RUN: --allow-unregistered-dialect

module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<64> : vector<2xi64>>, !llvm.ptr<1> = dense<32> : vector<4xi64>,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>,
  dlti.target_system_spec = #dlti.target_system_spec<"host" = #dlti.target_device_spec<"cores" = 4 : ui32>>,
  dlti.map = #dlti.map<"cache" = #dlti.map<f32 = 64>>
} {
  "t.op"() {entry = #dlti.dl_entry<"key", unit>, empty = #dlti.dl_spec<>} : () -> ()
}
