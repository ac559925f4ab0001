import { z } from "zod";
import { packSchema } from "./pack-schema";

/** A pack as it is written, for editors. Draft 7 is the version that they all read. */
export function packJsonSchema(): Record<string, unknown> {
  const schema = z.toJSONSchema(packSchema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    // Not every editor reads a pattern in Unicode mode.
    override: ({ jsonSchema }) => {
      if (jsonSchema.pattern) jsonSchema.pattern = jsonSchema.pattern.replace("\\P{Cc}", "[^\\x00-\\x1f\\x7f-\\x9f]");
    },
  });
  return { ...schema, title: "Countersign pack" };
}
