import type { Client } from "@modelcontextprotocol/client";
import type { ServerEvent } from "@modelcontextprotocol/server";
import { ignore } from "./request";

const MAX_URIS = 100;

type End = () => Promise<unknown>;
/** Runs a request on the upstream's connection. Its errors hold none of the upstream's words. */
type Ask = (request: (client: Client) => Promise<End>) => Promise<End>;

/** The change notices of one client. A notice names only a URI that the client gave, so it brings no new text. */
export type Feed = {
  uris: ReadonlySet<string>;
  add(uri: string): Promise<void>;
  remove(uri: string): void;
  close(): void;
};

/** Shares an upstream's notices, and one subscription for each URI, among its clients. */
export class Feeds {
  private readonly feeds = new Map<Set<string>, (event: ServerEvent) => void>();
  private readonly subscribed = new Map<string, Promise<End>>();

  constructor(private readonly ask: Ask) {}

  open(publish: (event: ServerEvent) => void): Feed {
    const uris = new Set<string>();
    this.feeds.set(uris, publish);
    const remove = (uri: string): void => {
      uris.delete(uri);
      if ([...this.feeds.keys()].some((other) => other.has(uri))) return;
      this.subscribed
        .get(uri)
        ?.then((end) => end())
        .catch(ignore);
      this.subscribed.delete(uri);
    };
    const add = async (uri: string): Promise<void> => {
      if (!this.feeds.has(uris)) return;
      if (!uris.has(uri) && uris.size >= MAX_URIS) throw new Error(`A client may watch at most ${MAX_URIS} resources.`);
      uris.add(uri);
      await this.subscribe(uri).catch((error: unknown) => {
        remove(uri);
        throw error;
      });
    };
    const close = (): void => {
      for (const uri of uris) remove(uri);
      this.feeds.delete(uris);
    };
    return { uris, add, remove, close };
  }

  /** For each new connection. What was watched on the last one is watched again. */
  attach(client: Client): void {
    const tell = (event: ServerEvent) => (): void => this.feeds.forEach((publish) => publish(event));
    client.setNotificationHandler("notifications/resources/list_changed", tell({ kind: "resources_list_changed" }));
    client.setNotificationHandler("notifications/prompts/list_changed", tell({ kind: "prompts_list_changed" }));
    client.setNotificationHandler("notifications/resources/updated", ({ params }) => {
      for (const [uris, publish] of this.feeds) {
        // A server may name a part of what is watched.
        const isMeant = (uri: string): boolean => params.uri === uri || params.uri.startsWith(uri.replace(/\/?$/, "/"));
        for (const uri of [...uris].filter(isMeant)) publish({ kind: "resource_updated", uri });
      }
    });
    for (const uris of this.feeds.keys()) for (const uri of uris) this.subscribe(uri).catch(ignore);
    if (client.getProtocolEra() === "modern")
      client.listen({ toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true }).catch(ignore);
  }

  lost(): void {
    this.subscribed.clear();
  }

  private subscribe(uri: string): Promise<End> {
    const known = this.subscribed.get(uri);
    if (known) return known;
    const started = this.ask(async (client) => {
      if (client.getProtocolEra() !== "modern") {
        await client.subscribeResource({ uri });
        return () => client.unsubscribeResource({ uri });
      }
      const listening = await client.listen({ resourceSubscriptions: [uri] });
      if (listening.honoredFilter.resourceSubscriptions?.includes(uri)) return () => listening.close();
      await listening.close();
      throw new Error("It offers no subscriptions.");
    });
    this.subscribed.set(uri, started);
    started.catch(() => this.subscribed.get(uri) === started && this.subscribed.delete(uri));
    return started;
  }
}
