// Random schedules. A step that passlab refuses leaves empty handles, so those that build on it do nothing.

/** @typedef {import("./kernel.js").Target} Target */
/** @typedef {import("../programs/random.js").Random} Random */

const OP = "!transform.any_op";

/** The steps on one op, and on what that becomes. */
export class Schedule {
  /** @type {string[]} */
  lines = [];
  /** The handle to the op. */
  op = "";
  /** Its loops, as in a target. None once they are unknown. */
  loops = "";
  kind = "";
  /** @type {Target[]} The ops ahead of it, the nearest first. */
  producers = [];
  #named = 0;

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
  }

  /**
   * Adds an op, and gives a handle for each result.
   * @param {string} text
   * @param {number | string[]} results
   * @param {string} [operands] The types, if they are not all of ops.
   */
  add(text, results, operands = (text.match(/%[\w#]+/g) ?? []).map(() => OP).join(", ")) {
    const types = typeof results === "number" ? Array(results).fill(OP) : results;
    const names = types.map(() => `%h${this.#named++}`);
    const given = types.length === 1 ? types[0] : `(${types.join(", ")})`;
    this.lines.push(`${names.join(", ")} = transform.${text} : (${operands}) -> ${given}`);
    return names;
  }

  /**
   * Adds a `transform.structured` op, and a remark that tells that it has applied.
   * @param {string} text
   * @param {number} results
   * @param {number} [kept] The result that is the op from now on.
   */
  step(text, results, kept = 0) {
    const names = this.add(`structured.${text}`, results);
    this.op = names[kept] ?? "";
    this.report(text, this.op);
    return names;
  }

  /** @type {(text: string, handle: string, type?: string) => void} */
  report(text, handle, type = OP) {
    this.lines.push(`transform.debug.emit_remark_at ${handle}, "applied ${text.split(" ")[0]}" : ${type}`);
  }

  /** @type {(what: string, type?: string) => string} */
  match(what, type = OP) {
    return this.add(`structured.match ${what} in %kernel`, [type])[0] ?? "";
  }

  /**
   * A size for each loop of these kinds, of which at least one is not zero. None if there is no such loop.
   * @param {string} kinds
   */
  sizes(kinds) {
    const allowed = [...this.loops].flatMap((kind, at) => (kinds.includes(kind) ? [at] : []));
    const chosen = this.random.shuffled(allowed).slice(0, this.random.between(1, 3));
    return chosen.length ? [...this.loops].map((_, at) => (chosen.includes(at) ? this.random.between(1, 5) : 0)) : [];
  }

  /** @type {(handle: string, operand: number) => string} */
  producerOf(handle, operand) {
    const [all] = this.add(`get_producer_of_operand ${handle}[${operand}]`, 1);
    this.lines.push(`${all}_once = transform.merge_handles deduplicate ${all} : ${OP}`);
    return `${all}_once`;
  }

  order() {
    return this.random.shuffled([...this.loops].map((_, at) => at));
  }
}

/** @param {number[]} sizes */
const tiled = (sizes) => sizes.filter(Boolean).length;

/** @type {(schedule: Schedule, loop: string | undefined) => void} */
function fuseProducers(schedule, loop) {
  const { op, random, lines } = schedule;
  for (const { tag } of schedule.producers.splice(0, random.between(0, 3))) {
    // The handle to the loop is empty once a step has been refused.
    const [each, next] = [`%each${lines.length}`, `%next${lines.length}`];
    lines.push(`${next} = transform.foreach ${loop} : ${OP} -> ${OP} {`, `^bb0(${each}: ${OP}):`);
    const [, fused] = schedule.step(`fuse_into_containing_op ${schedule.match(`attributes {${tag}}`)} into ${each}`, 2);
    lines.push(`transform.yield ${fused} : ${OP}`, "}");
    loop = next;
  }
  schedule.op = op;
}

/** Each does nothing where it does not apply. @type {((schedule: Schedule) => unknown)[]} */
const ON_ANY_OP = [
  function tileUsingFor(it) {
    const sizes = it.sizes("pr");
    const [, loop] = it.step(
      `tile_using_for ${it.op} tile_sizes [${sizes}] interchange = [${it.order()}]`,
      1 + tiled(sizes),
    );
    fuseProducers(it, loop);
  },
  function tileUsingForall(it) {
    const sizes = it.sizes("p");
    if (!sizes.length) return;
    const [, loop] = it.step(
      `tile_using_forall ${it.op} ${it.random.pick(["tile_sizes", "num_threads"])} [${sizes}]`,
      2,
    );
    fuseProducers(it, loop);
  },
  function fuse(it) {
    const isParallel = it.loops.includes("p") && it.random.oneIn(3);
    const sizes = it.sizes(isParallel ? "p" : "pr");
    const flags = [...(isParallel ? ["use_forall"] : []), ...(it.random.oneIn(2) ? ["apply_cleanup"] : [])];
    it.step(
      `fuse ${it.op} tile_sizes [${sizes}] interchange [${it.order()}] {${flags}}`,
      1 + (isParallel ? 1 : tiled(sizes)),
    );
    it.producers = [];
  },
  function split(it) {
    const along = `dimension = ${it.random.between(0, it.loops.length - 1)}`;
    const parts = `%parts${it.lines.length}`;
    if (it.random.oneIn(2)) {
      it.lines.push(
        `${parts} = transform.structured.split ${it.op} after ${it.random.between(1, 5)} {${along}} : ${OP}`,
      );
    } else {
      const [sizes, chunks] = [`%sizes${it.lines.length}`, `%chunks${it.lines.length}`];
      const target = `target_size = ${it.random.between(2, 5)}`;
      it.lines.push(
        `${sizes}, ${chunks} = transform.structured.continuous_tile_sizes ${it.op} {${along}, ${target}} : (${OP}) -> ${OP}`,
        `${parts} = transform.structured.split ${it.op} after ${chunks} {${along}, multiway} : ${OP}, ${OP}`,
      );
    }
    it.report("split", (it.op = parts));
    it.producers = [];
  },
];

/** @type {((schedule: Schedule) => unknown)[]} */
const ON_STRUCTURED_OPS = [
  function reduceInParts(it) {
    const sizes = it.sizes("r");
    if (!sizes.length) return;
    const how = it.random.pick(["for by tile_sizes", "forall by tile_sizes", "forall by num_threads"]);
    it.step(`tile_reduction_using_${how.replace(" ", ` ${it.op} `)} = [${sizes}]`, 4, 1);
    if (how.startsWith("for ")) it.loops = [...it.loops].map((kind, at) => (sizes[at] ? "p" : kind)).join("");
  },
  function splitReduction(it) {
    if (!it.loops.includes("r")) return;
    const flag = it.random.pick(["", ", inner_parallel", ", use_scaling_algorithm", ", use_alloc"]);
    const options = `split_factor = ${it.random.between(2, 3)}, insert_split_dimension = ${it.random.between(0, 1)}`;
    it.step(`split_reduction ${it.op} {${options}${flag}}`, 4, 2);
    it.loops = "";
  },
  function interchange(it) {
    const order = it.order();
    it.step(`generalize ${it.op}`, 1);
    it.step(`interchange ${it.op} iterator_interchange = [${order}]`, 1);
    it.loops = order.map((at) => it.loops[at]).join("");
  },
  function pad(it) {
    const sizes = [...it.loops].map(() => it.random.between(1, 5));
    const nest = it.step(
      `tile_using_for ${it.op} tile_sizes [${sizes}] interchange = [${it.order()}]`,
      1 + sizes.length,
    );
    const copy = `copy_back_op = "${it.random.pick(["none", "linalg.copy", "bufferization.materialize_in_destination"])}"`;
    const [padded = ""] = it.step(`pad ${it.op} {padding_dimensions = [${it.order()}], ${copy}}`, 3);
    if (it.random.oneIn(2)) it.lines.push(`transform.apply_licm to ${nest.at(-1)} : ${OP}`);
    const source = it.producerOf(padded, it.random.between(0, it.kind === "matmul" ? 2 : 1));
    it.step(
      `hoist_pad ${source} by ${it.random.between(1, 3)} loops${it.random.pick(["", ", transpose by [1, 0]"])}`,
      1,
    );
    it.op = padded;
  },
  function padLoops(it) {
    it.step(`pad_tiling_interface ${it.op} to padding_sizes [${it.sizes("pr")}] pad_to_multiple_of`, 2);
  },
  function pack(it) {
    const sizes = it.sizes("pr");
    it.step(`pack ${it.op} packed_sizes = [${sizes}]`, 1);
    it.loops += [...it.loops].filter((_, at) => sizes[at]).join("");
    if (it.random.oneIn(2)) return;
    const pack = it.producerOf(it.op, it.random.between(0, 1));
    it.step(`pack_transpose ${pack} with_compute_op(${it.op}) ${it.random.pick(["outer", "inner"])}_perm = [1, 0]`, 3);
  },
  function respell(it) {
    const choices = {
      matmul: ["transpose_matmul %", "transpose_matmul % <rhs>", "scalarize %", "specialize %"],
      conv_2d_nhwc_hwcf: ["convert_conv2d_to_img2col %", "decompose %"],
      conv_2d_nhwc_fhwc: ["convert_conv2d_to_img2col %", "transpose_conv2d %"],
    }[it.kind] ?? ["flatten_elementwise %", "scalarize %"];
    const text = it.random.pick(choices).replace("%", it.op);
    it.step(text, text.includes("img2col") ? 2 : 1);
    it.loops = text.includes("img2col") ? "ppp" : /^(flatten|decompose)/.test(text) ? "" : it.loops;
  },
  function packGreedily(it) {
    if (it.kind !== "matmul") return;
    const order = it.random.shuffled([0, 1, 2]);
    it.step(`pack_greedily ${it.op} matmul_packed_sizes = [2, 3, 4] matmul_inner_dims_order = [${order}]`, 1);
    it.loops = "";
  },
];

/** @param {string} name */
const typed = (name) => `!transform.op<"${name}">`;

/** On whatever the other steps have left. @type {((schedule: Schedule) => unknown)[]} */
const AT_THE_END = [
  function lowerRelayouts(it) {
    for (const [kind, results] of Object.entries({
      pack: ["tensor.pad", "tensor.expand_shape", "linalg.transpose"],
      unpack: ["tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"],
    })) {
      const type = typed(`linalg.${kind}`);
      const names = it.add(
        `structured.lower_${kind} ${it.match(`ops{["linalg.${kind}"]}`, type)}`,
        results.map(typed),
        type,
      );
      it.report(`lower_${kind}`, names[0] ?? "", typed(results[0] ?? ""));
    }
  },
  (it) => it.step(`rewrite_in_destination_passing_style ${it.match('ops{["tensor.pad", "tensor.generate"]}')}`, 1),
  (it) =>
    it.step(`insert_slice_to_copy ${it.match('ops{["tensor.insert_slice", "tensor.parallel_insert_slice"]}')}`, 1),
  function allocate(it) {
    const name = it.random.pick(["tensor.pad", "linalg.matmul", "linalg.generic"]);
    const flags = it.random.pick(["", "bufferize_destination_only", 'memcpy_op = "linalg.copy"']);
    const target = it.match(`ops{["${name}"]}`);
    it.lines.push(`%buffers, %made = transform.structured.bufferize_to_allocation ${target} {${flags}} : ${OP}`);
    it.report("bufferize_to_allocation", "%made");
  },
  function promote(it) {
    // A pack has no form on buffers.
    AT_THE_END[0]?.(it);
    const [bufferized] = it.add("bufferization.one_shot_bufferize %kernel {allow_return_allocs_from_loops = true}", 1);
    const [ops] = it.add(`structured.match interface{LinalgOp} in ${bufferized}`, 1);
    it.step(`promote ${ops} {${it.random.pick(["", "use_alloca", "use_original_subview_size"])}}`, 1);
  },
];

/**
 * The ops of a schedule for the function `%kernel`.
 * @param {Random} random
 * @param {Target[]} targets
 */
export function schedule(random, targets) {
  const it = new Schedule(random);
  // Later ops go first, as fusion needs.
  let rest = targets.toReversed();
  while (rest.length > 0) {
    const [target, ...producers] = rest;
    rest = producers;
    if (!target || random.oneIn(target.kind === "fill" ? 2 : 4)) continue;
    Object.assign(it, {
      op: it.match(`attributes {${target.tag}}`),
      kind: target.kind,
      loops: target.loops,
      producers: [...producers],
    });
    const steps = /pad|pack/.test(target.kind) ? ON_ANY_OP : [...ON_ANY_OP, ...ON_STRUCTURED_OPS];
    for (let count = random.between(1, 3); count > 0 && it.loops; count--) random.pick(steps)(it);
  }
  AT_THE_END.filter(() => random.oneIn(3)).forEach((step) => step(it));
  return it.lines;
}
