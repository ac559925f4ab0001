import type { ReactNode } from "react";
import { runHref } from "@/components/ui/hrefs";
import { AgentText } from "@/components/ui/agent-text";
import { Choice, Choices } from "@/components/ui/field";
import { Detail, Details } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Moment } from "@/components/ui/time";
import { describeWhere } from "@/lib/authority/waiver-wording";
import { ANY_NUMBER_OF_USES, UNTIL_REVOKED } from "@/lib/base/limits";
import { permitWarning } from "@/lib/policy/directive";
import type { MotionOf } from "@/lib/schema/statement";
import { Coverage } from "./coverage";

/** Boxes that the surrounding form will not be sent without. */
export function Attestations({ conditions }: { conditions: string[] }): ReactNode {
  if (conditions.length === 0) return null;
  return (
    <Choices legend="For every use, you attest that">
      {conditions.map((condition, index) => (
        <Choice key={index} type="checkbox" required label={<AgentText className="font-normal" text={condition} />} />
      ))}
    </Choices>
  );
}

/** A waiver or a permit, term by term. */
export function GrantTerms({ statement }: { statement: MotionOf<"waive" | "permit"> }): ReactNode {
  const { role, tool, run, expiresAt, reason } = statement;
  const targets = statement.type === "permit" ? [statement.target] : statement.targets;
  const waiver = statement.type === "waive" ? statement : undefined;
  const warning = statement.type === "permit" && permitWarning(statement.target, tool);
  return (
    <>
      {warning && (
        <Notice tone="wait">
          <AgentText text={warning} />
        </Notice>
      )}
      {waiver && <Coverage waiver={waiver} />}
      <Details>
        <Detail label="Role">
          <AgentText text={role} />
        </Detail>
        <Detail label="Tool">
          <AgentText className="font-mono text-xs" text={tool} />
        </Detail>
        {(targets !== null || !waiver?.effects) && (
          <Detail label="Targets">
            {targets ? (
              <span className="font-mono text-xs">
                <LongText text={targets.join("\n")} />
              </span>
            ) : waiver?.case ? (
              "Only the action of its case"
            ) : (
              "Any target"
            )}
          </Detail>
        )}
        <Detail label="Run">
          {run === null ? (
            <LongText text={describeWhere(statement).replace("any", "Any")} />
          ) : (
            <Link href={runHref(run)} className="link font-mono text-xs">
              {run}
            </Link>
          )}
        </Detail>
        {statement.type === "waive" && (
          <>
            <Detail label="Lifts">
              <AgentText text={statement.rules.join(", ")} />
            </Detail>
            {statement.attests.length > 0 && (
              <Detail label="Conditions">
                <LongText text={statement.attests.join("\n")} />
              </Detail>
            )}
            <Detail label="Uses">
              {statement.uses === ANY_NUMBER_OF_USES ? "Any number" : statement.uses.toLocaleString("en")}
              {statement.case !== null && (
                <>
                  , starting from{" "}
                  <Link href={`/cases/${statement.case}`} className="link">
                    its case
                  </Link>
                </>
              )}
            </Detail>
          </>
        )}
        <Detail label="Until">{expiresAt === UNTIL_REVOKED ? "It is revoked" : <Moment time={expiresAt} />}</Detail>
        <Detail label="Reason">
          <LongText text={reason} />
        </Detail>
      </Details>
      {statement.type === "permit" && (
        <Notice>
          A permit vouches for its target, or asks for its command, at Tier 2. So it outranks the forbids of packs and
          roles. It lifts nothing else.
        </Notice>
      )}
    </>
  );
}
