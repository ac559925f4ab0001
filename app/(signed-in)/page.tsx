import type { Metadata } from "next";

export { Inbox as default } from "@/components/inbox/inbox";

export const metadata: Metadata = { title: "Inbox" };
