import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Case } from "@/components/case/case";

export const metadata: Metadata = { title: "Case" };

export default async function CasePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  // The key keeps what was ticked or unfolded on one case from carrying over to the next.
  return <Case key={id} id={id} />;
}
