import { useMutation } from "@tanstack/react-query";
import { Check, Link2, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { adjust } from "./address";

/** A presentation has no address bar. */
export function CopyLink({ step }: { step: number }): ReactNode {
  const { mutate, reset, isSuccess, isError } = useMutation({
    async mutationFn() {
      adjust({ step });
      await navigator.clipboard.writeText(location.href);
    },
    onSettled: () => void setTimeout(() => reset(), 2000),
  });
  return (
    <Button title="Copy a link to this view" onClick={() => mutate()}>
      {isSuccess ? <Check /> : isError ? <X /> : <Link2 />}
      <span aria-live="polite" className={isError ? "" : "max-2xl:sr-only"}>
        {isSuccess ? "Copied" : isError ? "Copy it from the address bar" : "Copy link"}
      </span>
    </Button>
  );
}
