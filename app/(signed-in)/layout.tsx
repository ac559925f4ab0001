import { Suspense, type ReactNode } from "react";
import { SessionGate } from "@/components/session/session-gate";
import { Shell } from "@/components/shell/shell";
import { LeftBehind } from "@/components/ui/left-behind";

export default function SignedInLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <SessionGate>
      <Shell>
        <Suspense>{children}</Suspense>
      </Shell>
      <LeftBehind />
    </SessionGate>
  );
}
