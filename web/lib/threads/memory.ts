// Starts the WebAssembly with less memory where the browser refuses what it asks for.
//
// A shared memory cannot move, so its whole maximum is reserved at once, and a phone may not have the 2 GiB of addresses.

const PAGES_PER_MIB = 16;
/** Room for the module's stack and data. */
const INITIAL_MIB = 24;
const SMALLER_MAXIMA_MIB = [1024, 512, 256, 128];

/** `instantiate` makes the module's own memory when it is given none. */
export async function withMemory<T>(instantiate: (memory?: WebAssembly.Memory) => Promise<T>): Promise<T> {
  try {
    return await instantiate();
  } catch (error) {
    const memory = error instanceof RangeError && smallerMemory();
    if (!memory) throw error;
    return instantiate(memory);
  }
}

function smallerMemory(): WebAssembly.Memory | undefined {
  for (const maximum of SMALLER_MAXIMA_MIB) {
    try {
      return new WebAssembly.Memory({
        initial: INITIAL_MIB * PAGES_PER_MIB,
        maximum: maximum * PAGES_PER_MIB,
        shared: true,
      });
    } catch {
      // The next is smaller.
    }
  }
  return undefined;
}
