// Where the browser keeps work: an IndexedDB database with an entry for each tab.
//
// A tab holds a lock on its entry for as long as it lives, and writes to no other, so tabs never overwrite each other.
// A new tab takes over the entry of one that has closed, or else starts its own from a copy of an open one's.
import type { StoredWork, TabRecord } from "../shared/stored-work.js";

/** The name of the database, and of the key under which a tab remembers its entry across a reload. */
const NAME = "hashlife-viewer";
const STORES = ["tabs", "work"];
/** The oldest entries beyond this many are deleted, if their tabs have closed. */
const MOST_ENTRIES = 30;
/** Milliseconds that a page which has been reloaded is given to let go of its lock. */
const HANDOVER = 500;

export interface Entry {
  readonly tab: TabRecord;
  readonly work: StoredWork;
  /** Whether this same tab wrote it, before a reload or a crash. */
  readonly isOwn: boolean;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

/** Takes an entry's lock until the page closes, if no other tab has it. A page that is not served securely has none. */
function lock(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(false);
    const hold = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks
      .request(`${NAME} ${id}`, { signal: AbortSignal.timeout(HANDOVER) }, hold)
      .catch(() => resolve(false));
  });
}

function isReloaded(): boolean {
  return (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[]).at(0)?.type === "reload";
}

async function closedAmong(tabs: readonly TabRecord[]): Promise<TabRecord[]> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return tabs.filter(({ id }) => !held.some(({ name }) => name === `${NAME} ${id}`));
}

export class Shelf {
  private id = "";

  private constructor(private readonly database: IDBDatabase) {}

  /** Throws if the browser stores nothing for this page. */
  static async open(): Promise<Shelf> {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = (): void => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    return new Shelf(await resultOf(request));
  }

  /** Chooses the entry that this tab writes to, and gives the work that it should begin with. */
  async take(): Promise<Entry | undefined> {
    const tabs = await resultOf<TabRecord[]>(this.database.transaction("tabs").objectStore("tabs").getAll());
    tabs.sort((a, b) => b.changedAt - a.changedAt);
    const own = tabs.find(({ id }) => id === sessionStorage.getItem(NAME));
    const closed = await closedAmong(tabs);
    const tab = own ?? closed.at(0) ?? tabs.at(0);
    const isFree = tab && (tab === own || closed.includes(tab)) && (await lock(tab.id));
    // Without locks, only a reload shows that the entry's writer has gone: a copy of a tab remembers the entry too.
    if (isFree || (own && !navigator.locks && isReloaded())) this.id = (tab as TabRecord).id;
    else await this.startAfresh();
    if (!tab) return undefined;
    const work = await resultOf<StoredWork>(this.database.transaction("work").objectStore("work").get(tab.id));
    const surplus = closed.filter((other) => other !== tab).slice(MOST_ENTRIES);
    await this.change((...stores) => surplus.flatMap(({ id }) => stores.map((store) => store.delete(id))));
    return { tab, work, isOwn: tab === own };
  }

  /** Writes to a new entry from now on, and leaves the one that was taken as it is. */
  async startAfresh(): Promise<void> {
    this.id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    await lock(this.id);
  }

  /** Without `work`, the entry keeps the work that it has. */
  async put(tab: Omit<TabRecord, "id">, work?: StoredWork): Promise<void> {
    const { id } = this;
    await this.change((tabs, works) => [tabs.put({ ...tab, id }, id), work && works.put(work, id)]);
    sessionStorage.setItem(NAME, id);
  }

  /** All of a change is stored, or none of it. */
  private change(act: (tabs: IDBObjectStore, works: IDBObjectStore) => unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction(STORES, "readwrite");
      transaction.oncomplete = (): void => resolve();
      transaction.onabort = (): void => reject(transaction.error ?? new Error("the browser refused"));
      try {
        act(transaction.objectStore("tabs"), transaction.objectStore("work"));
        transaction.commit();
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }
}
