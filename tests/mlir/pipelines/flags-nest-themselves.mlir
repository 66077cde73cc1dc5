// RUN: --cse --affine-loop-invariant-code-motion --dump-pass-pipeline
