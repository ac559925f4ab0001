import type { Metadata } from "next";

export { Search as default } from "@/components/search/search";

export const metadata: Metadata = { title: "Search" };
