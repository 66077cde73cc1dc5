//! The dialects: ops, syntax, verifiers, folds and patterns.
