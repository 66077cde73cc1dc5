// The engine's readers, called in Node as its worker calls them.

import { init } from "passlab";
import type { PipelineReading, SourceReading } from "passlab/engine";
import { PassRegistry } from "../../web/lib/pass/registry";

await init({ threads: 1 });

export const readPipeline = (text: string): PipelineReading => PassRegistry.current.native.readPipeline(text, true);

export const readSource = (text: string, pipeline = ""): SourceReading =>
  PassRegistry.current.native.readSource(text, pipeline);

export const chain = (...pipelines: string[]): string => PassRegistry.current.native.chainPipelines(pipelines);
