import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Halt } from "@/components/halts/halt";

export const metadata: Metadata = { title: "Halt" };

export default async function HaltPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <Halt key={id} id={id} />;
}
