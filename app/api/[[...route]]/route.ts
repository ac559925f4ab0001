import { handleNextRequest } from "@/server/next-mount";

export const dynamic = "force-dynamic";

export { handleNextRequest as DELETE, handleNextRequest as GET, handleNextRequest as POST };
