/** A file of the site, which is fetched gzipped. Its address is made from its content. */
interface Part {
  address: string;
  packed: number;
  size: number;
  /** The course needs it, so it is fetched before it is asked for, to be there offline. */
  early?: boolean;
}

/** What package publish tells the page. */
interface Site {
  /** By their paths below /site and /work. */
  files: Record<string, Part>;
  /** The folders of the figures' scripts and of the typesetters'. */
  live: string;
  typeset: string;
  liveScripts: string[];
  published: number;
}

interface Entry {
  size: number;
  modified: number;
  isFolder?: boolean;
  /** The scripts in a notebook's outputs may run: it was published, or saved by this page. */
  isTrusted?: boolean;
}

interface Opened extends Entry {
  bytes: Uint8Array<ArrayBuffer>;
  /** The page does not have it as it is now. */
  changed: boolean;
}

/** A new file or folder, or without an entry the removal of one. */
interface Change {
  path: string;
  entry?: Entry;
  bytes?: Uint8Array<ArrayBuffer>;
  program?: Blob;
}

interface Store {
  entry(path: string): Promise<Entry | undefined>;
  bytes(path: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  paths(): Promise<string[]>;
  /** Makes all the changes, or none. */
  apply(changes: Change[]): Promise<void>;
}

interface Command {
  program: string;
  args: string[];
  env: Record<string, string>;
  folder: string;
  /** It is the compiler or the linker, whose worker goes on to the next build with its memory and the packages. */
  isTool?: boolean;
}

interface Start extends Command {
  module: WebAssembly.Module | Blob;
}

interface Output {
  stream: string;
  bytes: Uint8Array<ArrayBuffer>;
}

interface Typesetting {
  args: string[];
  program: Uint8Array<ArrayBuffer>;
  files: Record<string, Uint8Array<ArrayBuffer>>;
}

interface Typeset {
  out: Uint8Array<ArrayBuffer>;
  remarks: string;
  failed: boolean;
}

/** JupyterLab's modules and objects. Its typings would be a hundred times the size of these scripts. */
type Lab = any;
declare var _JUPYTERLAB: Record<string, object>;
