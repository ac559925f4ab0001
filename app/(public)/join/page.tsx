import type { Metadata } from "next";

export { Join as default } from "@/components/join/join";

export const metadata: Metadata = { title: "Join" };
