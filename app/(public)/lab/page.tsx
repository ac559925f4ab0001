import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Lab } from "@/components/lab/lab";
import { readDemo } from "@/lib/lab/demo/demo";

export const metadata: Metadata = { title: "Lab" };

type Texts = Record<string, string>;

/** The build puts these in, from next.config.ts. */
const files = JSON.parse(process.env.LAB_FILES ?? "") as { demos: Texts; demoPacks: Texts; packs: Texts };
const demos = Object.entries(files.demos)
  .map(([name, text]) => readDemo(name, text))
  .sort((a, b) => a.order - b.order);

export default function LabPage(): ReactNode {
  return <Lab demos={demos} demoPacks={files.demoPacks} packs={files.packs} />;
}
