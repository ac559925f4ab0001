import { isBuiltin } from "node:module";
import path from "node:path";
import type { Rule } from "eslint";
import { layerFault } from "./layers";
import { root } from "./run";

/** What each layer may import besides itself. A file belongs to the first layer that contains it. */
const LAYERS: Record<string, string[]> = {
  "app/api": ["server", "lib"],
  app: ["components", "lib"],
  components: ["lib"],
  cli: ["server", "lib"],
  server: ["lib"],
  lib: [],
};
const NEVER_IMPORTED = ["test", "e2e", "bench", "scripts"];
const IN_BROWSER = ["lib", "components"];
const LEDGER_TABLES = ["entries", "blobs", "checkpoints"];
const LEDGER_OWNERS = ["server/ithz", "server/database"];

type Import = Extract<
  Rule.Node,
  { type: "ImportDeclaration" | "ImportExpression" | "ExportAllDeclaration" | "ExportNamedDeclaration" }
>;

const within = (file: string, folder: string): boolean => `${file}/`.startsWith(`${folder}/`);
const layerOf = (file: string): string | undefined =>
  [...Object.keys(LAYERS), ...NEVER_IMPORTED].find((layer) => within(file, layer));

function resolve(file: string, specifier: string): string | undefined {
  if (specifier.startsWith("@/")) return path.posix.normalize(specifier.slice(2));
  return specifier.startsWith(".") ? path.posix.join(file, "..", specifier) : undefined;
}

/** An import of the whole module reaches the ledger's tables too. */
function reachesLedger(node: Import): boolean {
  if (!("specifiers" in node)) return true;
  return node.specifiers.some((specifier) => {
    const named = specifier.type === "ImportSpecifier" ? specifier.imported : specifier.local;
    return (
      specifier.type === "ImportNamespaceSpecifier" || named.type === "Literal" || LEDGER_TABLES.includes(named.name)
    );
  });
}

function fault(file: string, node: Import): string | undefined {
  const specifier = node.source?.type === "Literal" ? node.source.value : undefined;
  if (typeof specifier !== "string") return undefined;
  const from = layerOf(file) ?? "";
  if (IN_BROWSER.includes(from) && isBuiltin(specifier))
    return `${from}/ runs in a browser, which has no ${specifier}.`;

  const target = resolve(file, specifier);
  const to = target && layerOf(target);
  if (to && to !== from && !LAYERS[from]?.includes(to)) return `${from}/ may not import ${to}/.`;

  const isOwner = LEDGER_OWNERS.some((owner) => within(file, owner));
  if (target === "server/database/schema" && !isOwner && reachesLedger(node)) {
    return `Only server/ithz may import the ledger's tables (${LEDGER_TABLES.join(", ")}).`;
  }
  return target && layerFault(file, target);
}

/** An ESLint rule. Unlike `no-restricted-imports`, it follows relative paths and `import()`. */
export const importRule: Rule.RuleModule = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const file = path.relative(root, context.filename).replaceAll(path.sep, "/");
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"(node: Import) {
        const message = fault(file, node);
        if (message) context.report({ node, message });
      },
    };
  },
};
