import { test as base, expect, type BrowserContext, type Page } from "@playwright/test";
import { Deployment } from "./deployment";

/** Browsers log refused requests and a server that is away. Tests cause both, and assert what the page then says. */
const EXPECTED = /^Failed to load resource: (the server responded with a status of (4\d\d|503)|net::ERR_)/;

type Fixtures = {
  /** False leaves it to the test to start the deployment. */
  started: boolean;
  /** True keeps it on the embedded database, even where PostgreSQL is installed. */
  embedded: boolean;
  /** False gives it an empty PostgreSQL database, in place of a copy that has the tables. */
  migrated: boolean;
  deployment: Deployment;
  /** Fails the test on any error that a page logs or throws. */
  watch: (context: BrowserContext) => void;
  /** A page in a browser of its own, for another person. */
  newPerson: () => Promise<Page>;
};

export const test = base.extend<Fixtures>({
  started: [true, { option: true }],
  embedded: [false, { option: true }],
  migrated: [true, { option: true }],
  deployment: async ({ started, embedded, migrated }, use) => {
    const deployment = await Deployment.create({ embedded, migrated });
    try {
      if (started) await deployment.start();
      await use(deployment);
    } finally {
      await deployment.remove();
    }
  },
  baseURL: ({ deployment }, use) => use(deployment.url),
  watch: async ({}, use) => {
    const errors: string[] = [];
    await use((context) => {
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on("console", (message) => {
        if (message.type() === "error" && !EXPECTED.test(message.text())) errors.push(message.text());
      });
    });
    expect(errors).toEqual([]);
  },
  context: async ({ context, watch }, use) => {
    watch(context);
    await use(context);
  },
  newPerson: async ({ browser, baseURL, watch }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async () => {
      const context = await browser.newContext({ baseURL });
      contexts.push(context);
      watch(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
