// RUN: --cse --mlir-generate-reproducer=-
module @empty {}
