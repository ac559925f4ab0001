import type { Metadata } from "next";
import { Suspense, type ReactNode } from "react";
import { Verify } from "@/components/verify/verify";

export const metadata: Metadata = { title: "Verify" };

export default function VerifyPage(): ReactNode {
  return (
    <Suspense>
      <Verify />
    </Suspense>
  );
}
