import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Lab } from "@/components/lab/lab";
import { readDemo } from "@/lib/trajectory/demo/demo";

export const metadata: Metadata = { title: "Lab" };

// The files are read once, by the build.
export const dynamic = "force-static";

/** The YAML texts in a folder under packs/, by name. */
function textsIn(folder: string): Record<string, string> {
  const at = path.join(process.cwd(), "packs", folder);
  const files = readdirSync(at).filter((file) => file.endsWith(".yaml"));
  return Object.fromEntries(files.map((file) => [path.parse(file).name, readFileSync(path.join(at, file), "utf8")]));
}

export default function LabPage(): ReactNode {
  const demos = Object.entries(textsIn("demos")).map(([name, text]) => readDemo(name, text));
  return (
    <Lab demos={demos.sort((a, b) => a.order - b.order)} demoPacks={textsIn("demos/packs")} packs={textsIn(".")} />
  );
}
