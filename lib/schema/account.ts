import { z } from "zod";
import { MAX_ACCOUNT_CHARS, MAX_ACCOUNT_ITEMS } from "@/lib/base/limits";

const line = z.string().max(4096);
const some = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).max(MAX_ACCOUNT_ITEMS);

/** The first of `count` commits, newest first, that the remote's branch lacked when it was last fetched. */
const commitsSchema = z.strictObject({
  count: z.int().min(0),
  first: some(z.strictObject({ id: z.string().max(64), subject: line, author: line })),
});
export type Commits = z.infer<typeof commitsSchema>;

const pushSchema = z.strictObject({
  remote: line,
  branch: line,
  /** This machine knows no such branch at the remote. */
  isNew: z.boolean(),
  sends: commitsSchema,
  /** What the remote's branch has, and the pushed one lacks. A forced push drops these. */
  behind: commitsSchema,
});
export type Push = z.infer<typeof pushSchema>;

/** The files in a folder that would be deleted. Where counting stopped early, `more` is set. */
const removalSchema = z.strictObject({ path: line, count: z.int().min(0), more: z.boolean(), first: some(line) });
export type Removal = z.infer<typeof removalSchema>;

/** What the agent's side tells the people who read a case. The judge and the court never see it. */
export const accountSchema = z.strictObject({
  /** What the agent said just before the call. */
  said: z.string().max(MAX_ACCOUNT_CHARS).optional(),
  /** The tool's own description. */
  description: z.string().max(MAX_ACCOUNT_CHARS).optional(),
  pushes: some(pushSchema).optional(),
  removals: some(removalSchema).optional(),
});
export type Account = z.infer<typeof accountSchema>;
