import { client } from "@/components/api/client";
import { beginTrip, type Trip } from "@/lib/client/sign-on";
import type { EnrolStatement } from "@/lib/schema/statement";

const TRIP = "sign-on";

/** `back` is the page that asked for a sign-in. */
type KeptTrip = Trip & { back: string };

export async function goToProvider(back: string, statement?: EnrolStatement): Promise<void> {
  const { url, trip } = await beginTrip(client, statement);
  sessionStorage.setItem(TRIP, JSON.stringify({ ...trip, back }));
  location.assign(url);
}

/** Only the tab that set out has it, so a link with someone else's answer does nothing. */
export function takeTrip(): KeptTrip {
  const kept = sessionStorage.getItem(TRIP);
  sessionStorage.removeItem(TRIP);
  if (kept === null) throw new Error("This sign-in was not begun in this tab, or has been used. Start again.");
  return JSON.parse(kept) as KeptTrip;
}
