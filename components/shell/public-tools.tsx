"use client";

import { OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { useTotalHalt } from "@/components/halts/total-halt";
import { Palette } from "@/components/palette/palette";
import { IfSignedIn } from "@/components/session/session-gate";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";

/** The palette can stop everything, and these pages have no banner to say that it did. */
function Stopped(): ReactNode {
  const stop = useTotalHalt();
  return (
    <span role="status">
      {stop && (
        <Link href={`/halts/${stop.id}`} className="flex">
          <Badge tone="stop" icon={OctagonX}>
            <span className="max-sm:sr-only">Everything is halted</span>
          </Badge>
        </Link>
      )}
    </span>
  );
}

/** What a signed-in person keeps on the pages that need no sign-in. */
export function PublicTools(): ReactNode {
  return (
    <IfSignedIn>
      <Stopped />
      <Palette />
    </IfSignedIn>
  );
}
