import { runNext } from "./run";

runNext(process.argv.slice(2));
