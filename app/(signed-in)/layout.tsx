import { Suspense, type ReactNode } from "react";
import { SessionGate } from "@/components/session/session-gate";
import { Shell } from "@/components/shell/shell";

export default function SignedInLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <SessionGate>
      <Shell>
        <Suspense>{children}</Suspense>
      </Shell>
    </SessionGate>
  );
}
