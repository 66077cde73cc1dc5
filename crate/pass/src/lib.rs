//! The pass manager: pipelines, options, analyses, instrumentation and the trace.
