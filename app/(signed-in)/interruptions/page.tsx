import type { Metadata } from "next";

export { Interruptions as default } from "@/components/interruptions/interruptions";

export const metadata: Metadata = { title: "Interruptions" };
