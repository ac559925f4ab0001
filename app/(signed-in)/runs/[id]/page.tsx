import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Run } from "@/components/run/run";

export const metadata: Metadata = { title: "Run" };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <Run key={id} id={id} />;
}
