import { Client, UnsupportedProtocolVersionError, type VersionNegotiationMode } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf } from "@/lib/errors";

export const IDENTITY = { name: "countersign", version: "1" };

/** The MCP server behind the gate. It is offered no roots, sampling or elicitation, and is restarted if it dies. */
export class Upstream {
  onToolsChanged?: () => void;
  private connection?: Promise<Client>;

  constructor(private readonly command: [string, ...string[]]) {}

  client(): Promise<Client> {
    this.connection ??= this.start().catch((error: unknown) => {
      this.connection = undefined;
      throw new Error(`The MCP server "${this.command[0]}" did not start: ${messageOf(error)}`);
    });
    return this.connection;
  }

  async close(): Promise<void> {
    await (await this.connection?.catch(() => undefined))?.close();
  }

  private async start(): Promise<Client> {
    // Probing for the newer protocol starts the command twice, so it is kept for servers that refuse the older.
    const client = await this.connect("legacy").catch((error: unknown) => {
      if (!(error instanceof UnsupportedProtocolVersionError)) throw error;
      return this.connect("auto");
    });
    client.onclose = (): void => (this.connection = undefined);
    client.setNotificationHandler("notifications/tools/list_changed", () => this.onToolsChanged?.());
    return client;
  }

  private async connect(mode: VersionNegotiationMode): Promise<Client> {
    const [command, ...args] = this.command;
    const client = new Client(IDENTITY, { versionNegotiation: { mode } });
    await client.connect(new StdioClientTransport({ command, args, env: upstreamEnvironment() }));
    return client;
  }
}

/** With the agent key, the upstream could post receipts and instructions of its own. */
function upstreamEnvironment(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => !/^COUNTERSIGN_/i.test(name));
  return Object.fromEntries(kept) as Record<string, string>;
}
