// The shapes that `pyrules/screen` sends. A widget's parts depend on what it `is`.

declare module "*.css";

// biome-ignore lint/suspicious/noExplicitAny: Python decides what each message and widget holds.
type Open = Record<string, any>;

/** A request for Python (`op`), or an errand for the page itself (`errand`). */
type Message = Open;

type Widget = Open & { is: string };

interface Person {
  id: string;
  name: string;
  hidden: boolean;
}

interface Pickable {
  value: unknown;
  label: string;
  note?: string;
  allowed?: boolean;
  on?: boolean | null;
}

interface Face {
  die: string;
  face: number;
  role: string;
  note?: string;
  special?: string;
  after?: number;
}

interface Track {
  label: string;
  cells: { text: string; state: string; note: string }[];
}

interface Result {
  caption?: string;
  pools: { name: string; dice: Face[] }[];
  tracks: Track[];
  legend: { text: string; role?: string }[];
  verdict?: string | null;
  title: string;
  meaning?: string;
  likelihood?: string;
}

interface Bar {
  table: string;
  game: string;
  hue: number;
  tabs: Record<string, string>;
  tab: string;
  who: string;
  players: boolean;
  toggle: Message;
  undo: boolean;
  redo: boolean;
}

interface View {
  bar: Bar;
  people: Person[];
  adders: Widget;
  turns: Widget | null;
  kinds: Widget | null;
  form: Widget | null;
  go: Widget | null;
  result: Result | null;
  after: Widget | null;
  recent: Widget | null;
  page: Widget | null;
}

interface Notice {
  text: string;
  bad?: boolean;
  /** Stays until it is dismissed. */
  lasting?: boolean;
  action?: { label: string; run: () => void };
}

/** A table as the menu lists it. `revision` counts its writes. */
interface Label {
  slot: number;
  id: string;
  name: string;
  game: string;
  version: number;
  revision: number;
  opened: number;
  deleted?: boolean;
  broken?: boolean;
}

/** Part or all of a table, with each record and entry as JSON text. */
interface Stored {
  label: Pick<Label, "id" | "name" | "game" | "version">;
  records: Record<string, string | null>;
  entries: [number, string][];
}
