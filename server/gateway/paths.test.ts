import { homedir } from "node:os";
import { describe, expect, it } from "vitest";
import type { Json } from "@/lib/base/json";
import { scratchFolder } from "@/test/scratch-folder";
import { pinPaths } from "./paths";

const pin = (path: Json, cwd: string) => pinPaths({ path }, [{ arg: "path", changes: true }], cwd).args.path;

describe("pinning paths", () => {
  it("makes path arguments absolute and leaves the others alone", () => {
    const cwd = scratchFolder();
    const named = ["paths", "to", "absent"].map((arg) => ({ arg, changes: arg === "to" }));
    expect(pinPaths({ paths: ["a", "./b/../c/"], to: `${cwd}//d`, content: "./e" }, named, cwd)).toEqual({
      args: { paths: [`${cwd}/a`, `${cwd}/c`], to: `${cwd}/d`, content: "./e" },
      paths: [
        { path: `${cwd}/a`, changes: false },
        { path: `${cwd}/c`, changes: false },
        { path: `${cwd}/d`, changes: true },
      ],
    });
  });

  it("reads a tilde as the home folder only where it stands alone", () => {
    const cwd = scratchFolder();
    expect(pin(["~", "~$draft.docx"], cwd)).toEqual([homedir(), `${cwd}/~$draft.docx`]);
  });

  it("spells each part as the disk does, where Unicode deems two spellings the same", () => {
    const cwd = scratchFolder({ "re\u0301sume\u0301/\u212Aey": "" });
    expect(pin("r\u00e9sum\u00e9/Key", cwd)).toBe(`${cwd}/re\u0301sume\u0301/\u212Aey`);
    expect(pin("r\u00e9sum\u00e9/new", cwd)).toBe(`${cwd}/re\u0301sume\u0301/new`);
  });

  it.runIf(process.platform === "linux")("refuses a name that could mean two files", () => {
    const cwd = scratchFolder({ "\u00c5": "", "A\u030a": "" });
    expect(() => pin("\u212b", cwd)).toThrow("could mean 2 files");
    expect(pin("A\u030a", cwd)).toBe(`${cwd}/A\u030a`);
  });

  it.each([
    ['"a.txt"', "quotation mark"],
    [" a.txt", "space"],
    ["a.txt /", "space"],
    ["file:///a.txt", "URL"],
    ["C:\\a.txt", "Windows drive"],
    ["a\0b", "character"],
    ["a\ud800", "character"],
    [7, "must be a path"],
    [[["a"]], "must be a path"],
  ])("refuses %j", (path, cause) => {
    expect(() => pin(path, scratchFolder())).toThrow(cause);
  });
});
