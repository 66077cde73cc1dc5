//! The IR: ops, values, types, attributes, op definitions and the verifier.
