import type { Metadata } from "next";

export { Capabilities as default } from "@/components/capabilities/capabilities";

export const metadata: Metadata = { title: "Capabilities" };
