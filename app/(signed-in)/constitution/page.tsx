import type { Metadata } from "next";

export { Constitution as default } from "@/components/constitution/constitution";

export const metadata: Metadata = { title: "Constitution" };
