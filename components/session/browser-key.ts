import { fromHex, toBase64Url } from "@/lib/base/bytes";
import { keyIdOf } from "@/lib/schema/person";
import type { Signer } from "@/lib/authority/signature";

/** A key in IndexedDB. Scripts can sign with its private half and cannot read it. */
type BrowserKey = { id: string; ledger: string; name: string; publicKey: string; privateKey: CryptoKey };

const STORE = "keys";

async function inStore<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest): Promise<T> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("countersign", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(new Error("This browser's storage cannot be opened.", { cause: opening.error }));
  });
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = ask(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result as T);
    transaction.onabort = () =>
      reject(new Error("This browser's storage refused the key.", { cause: transaction.error }));
  }).finally(() => database.close());
}

export async function createBrowserKey(ledger: string, name: string): Promise<BrowserKey> {
  const pair = await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]);
  const publicKey = toBase64Url(new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey)));
  const key = { id: keyIdOf({ kind: "ed25519", publicKey }), ledger, name, publicKey, privateKey: pair.privateKey };
  await inStore("readwrite", (store) => store.add(key));
  // Asks the browser not to evict the key when it runs short of space.
  void navigator.storage.persist();
  return key;
}

/** One address can serve different ledgers over time, and each knows only its own keys. */
export async function listBrowserKeys(ledger: string): Promise<BrowserKey[]> {
  const keys = await inStore<BrowserKey[]>("readonly", (store) => store.getAll());
  return keys.filter((key) => key.ledger === ledger);
}

export async function forgetBrowserKey(id: string): Promise<void> {
  await inStore("readwrite", (store) => store.delete(id));
}

export function browserKeySigner(id: string): Signer {
  return async (hash) => {
    const key = await inStore<BrowserKey | undefined>("readonly", (store) => store.get(id));
    if (!key) throw new Error("This browser no longer holds the key that signed in. Sign in with another key.");
    const signature = await crypto.subtle.sign("Ed25519", key.privateKey, fromHex(hash));
    return { kind: "ed25519", publicKey: key.publicKey, signature: toBase64Url(new Uint8Array(signature)) };
  };
}
