/** For a Node that ends soon. V8 otherwise spends seconds optimising parts of the embedded database that hardly run. */
export const BRIEF_LIFE = ["--wasm-tiering-budget=500000000"];

/** For a command that ends before V8's optimiser has paid for itself. */
export const ONE_COMMAND = [...BRIEF_LIFE, "--no-opt"];
