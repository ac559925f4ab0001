import type { JsonObject } from "@/lib/encoding/json";
import { Table } from "../state";

/** The entry in which each request to the hosted gateway was cancelled, by `run:request`. */
export const cancellations = new Table<number>("cancelled");
/** Every definition of a tool that an upstream has offered, by hash. */
export const definitions = new Table<JsonObject>("definition");
/** The upstreams that have given their first list. */
export const listedUpstreams = new Table<true>("listed");
/** The hash of each tool's accepted definition. */
export const pinsOf = (upstream: string): Table<string> => new Table(`pins:${upstream}`);
