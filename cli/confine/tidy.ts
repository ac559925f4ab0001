import { releasePlaces } from "./placeholders";

// The entry of dist/tidy.js, which takes the workspace of a `run` that was killed.

await releasePlaces(process.argv[2] ?? "");
