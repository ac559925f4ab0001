import { spawn } from "node:child_process";
import { clip, visible } from "@/lib/base/text";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { isOff, setting } from "./settings";

// The person's browser and notifications. Every script here is constant, and gets its texts as values.

type Desktop = "freedesktop" | "macos" | "wsl";
type Launch = { program: string; args: string[]; env?: Record<string, string> };

const TITLE = "Countersign is holding a call";
const SAYS_CHARS = 200;

const APPLESCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

/** Windows shows toasts only for an application that it knows, so this one is sent as PowerShell's. */
const TOAST = [
  "$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$toast = $manager::GetTemplateContent('ToastText02')",
  "$toast.DocumentElement.SetAttribute('activationType', 'protocol')",
  "$toast.DocumentElement.SetAttribute('launch', $env:LINK)",
  "$toast.GetElementsByTagName('text').Item(0).InnerText = $env:TITLE",
  "$toast.GetElementsByTagName('text').Item(1).InnerText = $env:BODY",
  "$sender = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$manager::CreateToastNotifier($sender).Show([Windows.UI.Notifications.ToastNotification]::new($toast))",
].join("; ");

export function openInBrowser(link: string): void {
  const browser = setting("BROWSER");
  launch(browser ? { program: browser, args: [link] } : openerOf(desktopHere(), link));
}

export function notifyOfHold(held: Pick<CaseSummaryView, "url" | "says">): void {
  // A click opens the link, and the server chose it.
  if (/^https?:\/\/[!-~]+$/.test(held.url)) launch(notifierOf(desktopHere(), held));
}

function openerOf(desktop: Desktop, link: string): Launch {
  if (desktop === "wsl") return powershell("Start-Process $env:LINK", { LINK: link });
  return { program: desktop === "macos" ? "open" : "xdg-open", args: [link] };
}

export function notifierOf(desktop: Desktop, { url, says }: Pick<CaseSummaryView, "url" | "says">): Launch {
  // The link comes first, so that the agent's text can neither push it out of sight nor pose as it.
  const body = `${url}\n${visible(clip(says, SAYS_CHARS)).replace(/\s+/g, " ")}`;
  switch (desktop) {
    case "freedesktop": {
      // notify-send expands backslash escapes in the body, and the desktop then reads it as markup.
      const escapes: Record<string, string> = { "\\": "\\\\", "&": "&amp;", "<": "&lt;", ">": "&gt;" };
      const escaped = body.replace(/[\\&<>]/g, (character) => escapes[character] ?? "");
      return { program: "notify-send", args: ["--app-name=Countersign", "--", TITLE, escaped] };
    }
    case "macos":
      return { program: "osascript", args: [...APPLESCRIPT.flatMap((line) => ["-e", line]), "--", TITLE, body] };
    case "wsl":
      return powershell(TOAST, { LINK: url, TITLE, BODY: body });
  }
}

/** PowerShell would run further arguments as part of the script. `WSLENV` names the variables that reach Windows. */
function powershell(script: string, values: Record<string, string>): Launch {
  const env = { ...values, WSLENV: Object.keys(values).join(":") };
  return { program: "powershell.exe", args: ["-NoProfile", "-NonInteractive", "-Command", script], env };
}

function desktopHere(): Desktop {
  if (process.platform === "darwin") return "macos";
  return setting("WSL_DISTRO_NAME") ? "wsl" : "freedesktop";
}

/** Nothing waits for the program, or depends on its being there. */
function launch({ program, args, env }: Launch): void {
  if (isOff("COUNTERSIGN_DESKTOP")) return;
  try {
    spawn(program, args, { cwd: "/", env: { ...process.env, ...env }, detached: true, stdio: "ignore" })
      .on("error", () => undefined)
      .unref();
  } catch {
    // Node throws some failures to start, and emits the others.
  }
}
