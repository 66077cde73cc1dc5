// RUN: --allow-unregistered-dialect --split-input-file --mlir-print-op-on-diagnostic=false

"t.op"() {a = #dlti.map<"a" = 1, "a" = 2>} : () -> ()

// -----

"t.op"() {a = #dlti.dl_spec<"" = 1>} : () -> ()

// -----

"t.op"() {a = #dlti.target_device_spec<>} : () -> ()

// -----

"t.op"() {a = #dlti.target_system_spec<"a" = 1>} : () -> ()

// -----

"t.op"() {a = #dlti.dl_entry<1, 1>} : () -> ()

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<3xi64>>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi8> = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.void = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<2xi64>>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[32, 64, 32]> : vector<3xi64>>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<8> : vector<2xi64>>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----

module attributes {dlti.dl_spec = 1} {}

// -----

module attributes {dlti.spec = 1} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}
