/** For a Node that ends soon. V8 otherwise spends seconds optimising parts of the embedded database that hardly run. */
export const BRIEF_LIFE = ["--wasm-tiering-budget=500000000"];
