import { useMutation } from "@tanstack/react-query";
import { Building2 } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Button } from "@/components/ui/button";
import { Failure } from "@/components/ui/states";
import { goToProvider } from "./sign-on-trip";

/** Nothing where no provider is trusted. It leads back to this page, unless `back` names another. */
export function SignOnButton({ back }: { back?: string }): ReactNode {
  const issuer = useAnswer("getInstance").data?.issuer;
  const trip = useMutation({ mutationFn: () => goToProvider(back ?? location.pathname + location.search) });
  if (!issuer) return null;
  return (
    <div className="flex flex-col gap-2">
      <Button size="large" busy={trip.isPending} onClick={() => trip.mutate()}>
        <Building2 />
        Use single sign-on
      </Button>
      <p className="text-center text-xs wrap-anywhere text-muted">
        With your account at {new URL(issuer).host}. It needs no invitation.
      </p>
      <Failure error={trip.error} />
    </div>
  );
}
