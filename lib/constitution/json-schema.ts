import { z } from "zod";
import { packSchema } from "./pack-schema";

/** A pack as it is written, for editors. Draft 7 is the version that they all read. */
export function packJsonSchema(): Record<string, unknown> {
  const schema = z.toJSONSchema(packSchema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
  });
  return { ...schema, title: "Countersign pack" };
}
