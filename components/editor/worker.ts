import { checkDraft } from "./check";

self.addEventListener("message", ({ data }: MessageEvent<Parameters<typeof checkDraft>[0]>) => {
  self.postMessage(checkDraft(data));
});
