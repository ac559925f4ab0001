import { PackagePlus } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Amendment } from "@/components/motions/amendment";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/layout";
import { Failure } from "@/components/ui/states";
import { whoMay } from "@/lib/schema/person";

export function NewerPacks(): ReactNode {
  const me = useMe();
  const { data, error, refetch } = useAnswer("listNewerPacks");
  const motions = useAnswer("listMotions").data?.motions ?? [];
  if (!data) return <Failure error={error} retry={refetch} />;
  // One that somebody has signed is listed with the motions that await the quorum.
  const unsigned = data.packs.filter(
    ({ source }) => !motions.some(({ statement }) => statement.type === "amend" && statement.source === source),
  );
  if (unsigned.length === 0) return null;
  return (
    <Section title="Newer packs" lead="They came with this version, and are not in force until they are signed.">
      <ul className="card divide-y">
        {unsigned.map((amendment) => (
          <li key={amendment.pack} className="flex flex-wrap gap-3 px-4 py-3">
            <PackagePlus className="mt-0.75 text-wait" />
            <div className="min-w-0 flex-1 basis-48">
              <p className="font-medium">A newer {amendment.pack} pack waits for a signature</p>
              <p className="text-sm text-muted">
                {amendment.base ? "The one in force is an earlier release’s, unedited." : "Earlier releases had none."}
                {!me.may("propose") && ` It takes ${whoMay("propose")} to sign.`}
              </p>
            </div>
            {me.may("propose") && (
              <MotionDialog
                wide
                trigger={<Button>Review</Button>}
                title={`Take up the newer ${amendment.pack} pack`}
                lead="It is an amendment like any other. If it may loosen anything, it takes the governance quorum. What only narrows may apply at once, and stays if the rest is declined."
                submit="Sign the amendment"
                draft={() => ({ type: "amend", ...amendment })}
              >
                <Amendment statement={amendment} />
              </MotionDialog>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
