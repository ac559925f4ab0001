import type { Metadata } from "next";

export { Ledger as default } from "@/components/ledger/ledger";

export const metadata: Metadata = { title: "Ledger" };
