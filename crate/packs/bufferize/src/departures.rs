//! Where this pack differs from mlir-opt on purpose.

use passlab_ir::Departure;

pub static FOREIGN_LOOP: Departure = Departure {
    name: "bufferize-foreign-loop",
    reference: "mlir-opt takes the body of a loop that it does not bufferize to run once, which is wrong when one \
                trip overwrites what the next reads",
};

pub static RETURNED_CONSTANT: Departure = Departure {
    name: "bufferize-returned-constant",
    reference: "mlir-opt writes to the result of a call in place, which is wrong when the callee returns a constant",
};

pub static CONSTANT_IN_VARIABLE: Departure = Departure {
    name: "bufferize-constant-in-variable",
    reference: "mlir-opt reads a constant from any global that starts with its value, which is wrong when that global \
                is written to",
};

pub static PARTLY_WRITTEN_OUTPUT: Departure = Departure {
    name: "bufferize-partly-written-output",
    reference: "mlir-opt drops the elements of an output that the body does not use, which is wrong when the loops do \
                not reach all of them",
};

pub static PARTIAL_TRANSFER_WRITE: Departure = Departure {
    name: "bufferize-partial-transfer-write",
    reference: "mlir-opt takes this transfer_write to replace the whole tensor, which is wrong when it is masked or \
                its vector covers only a part",
};

pub static SWITCH_RESULT: Departure = Departure {
    name: "bufferize-switch-result",
    reference: "mlir-opt takes the result of an index_switch to share no buffer, which is wrong when a case yields a \
                tensor from outside",
};

pub static NESTED_MODULE: Departure = Departure {
    name: "bufferize-nested-module",
    reference: "mlir-opt makes no copies in a nested module, which is wrong when an op there overwrites a tensor that \
                is read later or is read-only",
};

pub static STORED_TENSOR: Departure = Departure {
    name: "bufferize-stored-tensor",
    reference: "mlir-opt takes a global_store to overwrite its operand, and so stores a new buffer with undefined \
                elements where that operand is read-only or read later",
};

pub static LOADED_GLOBAL: Departure = Departure {
    name: "bufferize-loaded-global",
    reference: "mlir-opt reads a loaded tensor from the global itself, which is wrong when that is stored to meanwhile",
};

pub static HOIST_FREED: Departure = Departure {
    name: "hoist-freed-buffer",
    reference: "mlir-opt moves an allocation out of a loop, which is wrong when each trip frees it",
};

pub static PROMOTE_FREED: Departure = Departure {
    name: "promote-freed-buffer",
    reference: "mlir-opt moves a buffer to the stack, which is wrong when it is freed under another name",
};

pub static SHARED_OUT_PARAMETER: Departure = Departure {
    name: "out-param-shared",
    reference: "mlir-opt replaces each returned allocation by the new parameter, which is wrong when two of them \
                exist at once",
};

pub static HOIST_FROM_PARALLEL: Departure = Departure {
    name: "hoist-from-parallel",
    reference: "mlir-opt moves an allocation out of an affine.parallel, which is wrong when its threads then share it",
};

pub static REALLOCATED_OUT_PARAMETER: Departure = Departure {
    name: "out-param-realloc",
    reference: "mlir-opt replaces a returned memref.realloc by the new parameter, which loses the elements that it keeps",
};
