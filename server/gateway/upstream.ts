import {
  Client,
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  UnsupportedProtocolVersionError,
  type CallToolResult,
  type StreamableHTTPClientTransportOptions,
  type Tool,
  type Transport,
  type VersionNegotiationMode,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Action } from "@/lib/schema/action";
import { messageOf } from "@/lib/base/errors";
import { RECEIPT_MS } from "@/lib/base/limits";
import { clip } from "@/lib/base/text";
import { isMcpRequest } from "@/lib/policy/mcp-requests";
import { serverKey } from "@/lib/policy/tool-names";
import { Feeds } from "./feeds";
import type { Step } from "./request";

export const IDENTITY = { name: "countersign", version: "1" };

export type Source = {
  name: string;
  /** What packs call it. Without one, the name that it gives itself. */
  server?: string;
  open: () => Transport;
  /** How long it may take to start, or to list its tools. */
  answerMs?: number;
  /** Applied to all that the upstream says. */
  conceal?: <T>(said: T) => T;
};

export function commandSource([command, ...args]: [string, ...string[]]): Source {
  // With the agent key, the upstream could post receipts and instructions of its own.
  const kept = Object.entries(process.env).filter(([name]) => !/^COUNTERSIGN_/i.test(name));
  const env = Object.fromEntries(kept) as Record<string, string>;
  return { name: command, open: () => new StdioClientTransport({ command, args, env }) };
}

/** A redirect would take the headers to an address that nobody named. */
export function urlTransport(url: URL, headers: Headers, signedIn?: StreamableHTTPClientTransportOptions): Transport {
  return new StreamableHTTPClientTransport(url, {
    ...signedIn,
    requestInit: { headers: Object.fromEntries(headers), redirect: "error" },
  });
}

/** Its message holds none of an upstream's or a provider's words, so an agent may read it. */
export class SignInFault extends Error {}

function kindOf(error: unknown): string {
  if (error instanceof SignInFault) return error.message;
  if (error instanceof InsufficientScopeError) return "its sign-in lacks a scope that it asks for";
  if (error instanceof SdkHttpError) return `it answered HTTP ${error.status}`;
  if (error instanceof ProtocolError) return `it answered with error ${error.code}`;
  if (error instanceof SdkError) return error.code.toLowerCase().replaceAll("_", " ");
  const { code, cause } = Object(error) as { code?: unknown; cause?: { code?: unknown } };
  const found = code ?? cause?.code;
  return typeof found === "string" && /^E[A-Z_]{1,40}$/.test(found) ? found : "it could not be reached or understood";
}

/** What an upstream said of its own fault. It is for the operator's log, and never for the agent. */
export function upstreamWordsIn(fault: unknown): string {
  return fault instanceof Error && typeof fault.cause === "string" ? fault.cause : "";
}

/** The MCP server behind the gate. It is offered no roots, sampling or elicitation, and is restarted if it dies. */
export class Upstream {
  onToolsChanged?: () => void;
  readonly feeds = new Feeds(async (request) =>
    request(await this.client()).catch((error: unknown) => {
      throw this.fault(`The MCP server "${this.source.name}" did not take the subscription`, error);
    }),
  );
  private connection?: Promise<Client>;
  private running = 0;
  private listed: Tool[] = [];

  constructor(private readonly source: Source) {}

  client(): Promise<Client> {
    this.connection ??= this.start().catch((error: unknown) => {
      this.connection = undefined;
      throw this.fault(`The MCP server "${this.source.name}" did not start`, error);
    });
    return this.connection;
  }

  /** As they are now. Asking is harmless, so this is also where a lost connection is found and made again. */
  async tools(retry = true): Promise<Tool[]> {
    const client = await this.client();
    if (!client.getServerCapabilities()?.tools) return [];
    const { connection } = this;
    try {
      const { tools } = await client.listTools(undefined, { cacheMode: "bypass", timeout: this.source.answerMs });
      return (this.listed = this.conceal(tools).filter(({ name }) => !isMcpRequest(name)));
    } catch (error) {
      const slow = error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
      // One that is busy with a call is left to finish it.
      const broken = !(error instanceof ProtocolError) && !(slow && this.running > 0);
      if (broken && this.connection === connection) await this.close();
      if (broken && retry && !slow) return this.tools(false);
      throw this.fault(`The MCP server "${this.source.name}" did not list its tools`, error);
    }
  }

  async server(): Promise<string> {
    const name = this.source.server ?? (await this.client()).getServerVersion()?.name ?? "";
    return clip(serverKey(name), 60).toWellFormed() || "unnamed";
  }

  /** A tool as it was last listed. */
  async definitionOf(tool: string): Promise<Tool | undefined> {
    const isIt = ({ name }: Tool): boolean => name === tool;
    return this.listed.find(isIt) ?? (await this.tools()).find(isIt);
  }

  /** A `ProtocolError` is the upstream's own answer. */
  async call({ tool, args }: Action, onProgress: (step: Step) => void, signal?: AbortSignal): Promise<CallToolResult> {
    this.running++;
    try {
      // `callTool` would check the result against a schema, and throw after the tool has run.
      const result = await (
        await this.client()
      ).request(
        { method: "tools/call", params: { name: tool, arguments: args } },
        // A progress message is text that no receipt would record.
        { timeout: RECEIPT_MS, onprogress: ({ progress, total }) => onProgress({ progress, total }), signal },
      );
      return this.conceal(result);
    } catch (error) {
      if (error instanceof ProtocolError) throw this.concealed(error);
      throw this.fault(`The MCP server "${this.source.name}" failed`, error);
    } finally {
      this.running--;
    }
  }

  /** For a request that only reads, and so can be sent again on a new connection. */
  async read<T>(
    request: (client: Client, options: { cacheMode: "bypass"; signal: AbortSignal }) => Promise<T>,
    signal: AbortSignal,
    retry = true,
  ): Promise<T> {
    const client = await this.client();
    const { connection } = this;
    this.running++;
    try {
      return this.conceal(await request(client, { cacheMode: "bypass", signal }));
    } catch (error) {
      if (error instanceof ProtocolError) throw this.concealed(error);
      // The upstream has forgotten the session, so no other call is under way on it.
      if (!retry || !(error instanceof SdkHttpError) || ![400, 404].includes(error.status))
        throw this.fault(`The MCP server "${this.source.name}" failed`, error);
      if (this.connection === connection) await this.close();
      return await this.read(request, signal, false);
    } finally {
      this.running--;
    }
  }

  async close(): Promise<void> {
    const { connection } = this;
    this.feeds.lost();
    this.connection = undefined;
    const client = await connection?.catch(() => undefined);
    if (!client) return;
    client.onclose = undefined;
    await client.close();
  }

  private conceal<T>(said: T): T {
    return this.source.conceal ? this.source.conceal(said) : said;
  }

  private concealed({ code, message, data }: ProtocolError): ProtocolError {
    return ProtocolError.fromError(code, this.conceal(message), this.conceal(data));
  }

  /** The agent reads this message, which no receipt records. So the upstream's own words go in the cause, not in it. */
  private fault(what: string, error: unknown): Error {
    const cause = error instanceof SdkHttpError || error instanceof SignInFault ? "" : this.conceal(messageOf(error));
    return new Error(`${what}: ${kindOf(error)}.`, { cause });
  }

  private async start(): Promise<Client> {
    // Probing for the newer protocol starts a command twice, so it is kept for servers that refuse the older.
    const client = await this.connect("legacy").catch((error: unknown) => {
      const refused =
        error instanceof SdkHttpError ? error.status === 400 : error instanceof UnsupportedProtocolVersionError;
      if (!refused) throw error;
      return this.connect("auto");
    });
    client.onclose = (): void => {
      this.connection = undefined;
      this.feeds.lost();
    };
    this.feeds.attach(client);
    client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.listed = [];
      this.onToolsChanged?.();
    });
    return client;
  }

  private async connect(mode: VersionNegotiationMode): Promise<Client> {
    const client = new Client(IDENTITY, { versionNegotiation: { mode } });
    await client.connect(this.source.open(), { timeout: this.source.answerMs });
    return client;
  }
}
