/// <reference path="../page/types.d.ts" />

interface OpenFile extends Opened {
  path: string;
  position: number;
  writes: boolean;
}

interface FileCalls {
  open(name: string, flags: number): Promise<number>;
  close(descriptor: number): Promise<void>;
  read(descriptor: number, buffer: Uint8Array, offset: 0, length: number, position: number | null): number;
  write(descriptor: number, bytes: Uint8Array, offset: 0, length: number, position: number | null): Promise<number>;
  ftruncate(descriptor: number, size: number): void;
  fstat(descriptor: number): object;
  fsync(): Promise<void>;
  stat(path: string): Promise<object>;
  lstat(path: string): Promise<object>;
  readdir(path: string): Promise<string[]>;
  mkdir(path: string): Promise<void>;
  rmdir(path: string): Promise<void>;
  unlink(path: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  chmod(): void;
  fchmod(): void;
  utimes(): void;
}

// From Go's wasm_exec.js, which comes first in the worker.
declare class Go {
  importObject: { gojs: Record<string, (stack: number) => void> };
  mem: DataView;
  exit(code: number): void;
  run(instance: WebAssembly.Instance): Promise<void>;
  _resume(): void;
  _pendingEvent: object;
  _scheduledTimeouts: Map<number, number>;
}
declare const fs: Record<string, unknown>;
declare const path: { resolve(path: string): string };
declare const process: { cwd(): string; chdir(name: string): void };
