import { useRouter } from "next/navigation";
import { useEffect, useMemo, useRef, type ReactNode } from "react";
import { useLeadTab } from "@/components/api/lead-tab";
import { useAnswer } from "@/components/api/queries";
import { oneLine } from "@/components/ui/one-line";
import { count, visible } from "@/lib/base/text";
import { describeAgent } from "@/lib/client/case-wording";
import { LOSS_TITLE } from "@/lib/client/changes";
import type { CaseSummaryView, LossView } from "@/lib/client/views/cases";
import type { HaltView } from "@/lib/client/views/governance";
import { newsSince, type Listing } from "./news";
import { useOptIn } from "./opt-in";

/** The title is in our own words, so that no agent's text can pass for them. */
type Announcement = { id: string; time: string; title: string; body: string; href: string };

const SHOWN_SINGLY = 3;

function ofHold(held: CaseSummaryView): Announcement {
  const { id, time, says, risk, approvals, court } = held;
  const failed = court?.state === "failed";
  return {
    // It is news again once it can be signed.
    id: failed ? `${id} failed` : id,
    time,
    title: `${failed ? "Held, and its hearing failed" : `Held for ${count(approvals, "signature")}`}: ${risk} risk`,
    body: `${describeAgent(held)}: ${says}`,
    href: `/cases/${id}`,
  };
}

function ofHalt({ id, time, scope, by, title: name, reason }: HaltView): Announcement {
  const title = scope.kind === "all" ? "Everything is halted" : by ? name : `Halted: ${name}`;
  return { id, time, title, body: reason, href: `/halts/${id}` };
}

function ofLoss({ case: lost, time }: LossView): Announcement {
  const { id, says, changes } = lost;
  const title = changes?.untrusted ? "An untrusted key claims that unsaved work was lost" : LOSS_TITLE;
  // A later loss in the same case is news again.
  return { id: `${id} lost ${time}`, time, title, body: `${describeAgent(lost)}: ${says}`, href: `/cases/${id}` };
}

export function Announcements(): ReactNode {
  return useOptIn() === "on" && <Announcer />;
}

function Announcer(): null {
  const held = useAnswer("listCases", { query: { status: "held" } }).data;
  const standing = useAnswer("listHalts").data;
  const holds = useMemo(
    () =>
      held && {
        items: held.cases.filter(({ court }) => court?.state !== "waiting").map(ofHold),
        more: Boolean(held.next),
      },
    [held],
  );
  const halts = useMemo(() => standing && { items: standing.halts.map(ofHalt), more: false }, [standing]);
  const lost = useAnswer("listLosses").data;
  const losses = useMemo(() => lost && { items: lost.losses.map(ofLoss), more: lost.more }, [lost]);
  useAnnounce(losses, "Calls removed or replaced unsaved work");
  useAnnounce(holds, "Actions are held");
  useAnnounce(halts, "Halts were issued");
  return null;
}

/** Every tab keeps track, so that any can take over. Only the lead tab announces. */
function useAnnounce(listing: Listing<Announcement> | undefined, summary: string): void {
  const router = useRouter();
  const leading = useLeadTab();
  const before = useRef(listing);
  const onScreen = useRef(new Map<string, Notification>());

  useEffect(() => {
    if (!listing) return;
    const shown = onScreen.current;
    const news = before.current && leading ? newsSince(before.current, listing.items) : [];
    before.current = listing;

    for (const [id, notification] of shown) {
      const open = id === summary ? listing.items.length > 0 : listing.items.some((item) => item.id === id);
      if (open || listing.more) continue;
      notification.close();
      shown.delete(id);
    }
    // One with the same tag replaces the last, and makes no sound.
    const folded = { id: summary, title: summary, body: "Several came at once. Open the inbox.", href: "/" };
    for (const { id, title, body, href } of news.length > SHOWN_SINGLY ? [folded] : news) {
      const notification = new Notification(title, { body: visible(oneLine(body)), tag: id });
      notification.onclick = () => {
        window.focus();
        router.push(href);
        notification.close();
      };
      shown.set(id, notification);
    }
  }, [listing, leading, router, summary]);
}
