import type { FileChange } from "@/lib/schema/change";

/** `before` and `after` are the texts to compare. A `caveat` says what that comparison cannot show. */
type FileStory = { verb: string; caveat?: string; before: string; after: string };

const NO_TEXT = { before: "", after: "" };
const UNSEEN = "Its present content is not known here, so what would be lost cannot be shown.";

export function describeFileChange({ op, existed, from, before, after }: FileChange): FileStory {
  switch (op) {
    case "read":
      return { verb: "Read", ...NO_TEXT };
    case "run":
      return { verb: "Run", ...NO_TEXT };
    case "mkdir":
      return { verb: existed ? "Folder exists" : "New folder", ...NO_TEXT };
    case "move":
      return { verb: "Move", ...NO_TEXT };
    case "delete":
      if (existed === false) return { verb: "Delete", caveat: "Nothing is at this path.", ...NO_TEXT };
      return { verb: "Delete", caveat: before === undefined ? UNSEEN : undefined, before: before ?? "", after: "" };
    case "write":
    case "edit": {
      const created = from === undefined ? "New file" : "New path";
      const verb = op === "edit" ? "Edit" : existed === null ? "Write" : existed ? "Overwrite" : created;
      if (after === undefined) {
        const caveat =
          from === undefined
            ? "The resulting text is not known. Read the arguments."
            : "What is moved here replaces anything at this path.";
        return { verb, caveat: from !== undefined && existed === false ? undefined : caveat, ...NO_TEXT };
      }
      if (before === undefined && existed !== false) {
        return { verb, caveat: existed ? UNSEEN : `A file may already be here. ${UNSEEN}`, before: "", after };
      }
      const caveat =
        before === after ? "The text stays the same." : after === "" ? "The file will be empty." : undefined;
      return { verb, caveat, before: before ?? "", after };
    }
  }
}
