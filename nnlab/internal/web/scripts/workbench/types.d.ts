// The JSON of package workbench, where each of these is described.

type Area = { Layer: number; X: number; Y: number; Width: number; Height: number };
type Place = { Layer: number; Node: number };
type Point = { X: number; Y: number };
type Action = Partial<Area> & { Do: string; Name?: string; Index?: number; Typed?: string[]; Nodes?: number[]; On?: boolean; Times?: number };
type Focus = { Tab: string; Variable: string; Selection: Area; Sender: Place; Pointer: Place | null };
type Start = { ID: string; Name?: string; Workspace: string };
type Sheet = { Name: string; At: Point; Width: number; Height: number; Signed: boolean; Shades: string; Marks: string; Numbers: string[] | null; Targets: number[] | null };
type Stage = { Sheets: Sheet[] | null; Arrows: { Points: Point[] }[] | null; Labels: { Text: string; At: Point }[] | null; Reach: string };
type Field = { Name: string; Value: string; Help: string; Tick: boolean; Action: Action };
type Memory = { Energy: string; Energies: number[] | null; Stable: boolean; State: string; Tested: string };
type ShelfItem = { Name: string; Drawing: string; Cue: string; Result: string; Verdict: string; CameBack: boolean };
type CaseItem = { Input: number[]; Target: number[]; Output: number[] | null; Columns: [number, number]; Learned: boolean };
type Training = { Cases: CaseItem[] | null; Errors: Point[] | null; Error: string; Summary: string; Learned: boolean };
type View = {
  Paradigm: string;
  Seed: number;
  Paradigms: string[];
  Variables: string[];
  Commands: { Name: string; Label: string; Key: string; Hint: string }[];
  Play: string;
  LearningTracts: boolean;
  CanUndo: boolean;
  CanRedo: boolean;
  Advice: string;
  Readout: string;
  Stage: Stage;
  Groups: { Title: string; Fields: Field[] }[] | null;
  Memory: Memory | null;
  Training: Training | null;
  Suggestion: { Name: string; Width: number; Height: number; To: number; From: number };
  Shelf: ShelfItem[] | null;
  Code: string;
  ShelfAsCode: string;
};
type Reply = { Mistake: string; View?: View; History?: Action[] };

/** A piece of the workbench, and how to bring it up to date. */
type Part = { element: HTMLElement; show(view: View): void };
type Tile = { width: number; height: number; draw(pen: CanvasRenderingContext2D, left: number, top: number): void };
/** What is kept of one sitting at a workbench. Notebooks and browsers hold these, so no name may change. */
type Work = {
  id: string;
  /** The ID of the start that the cell gave, with a + for each copy of the output. */
  output: string;
  /** The paradigm and layers of that start, by which a new run knows a browser's work as its own kind. */
  kind: string;
  start: Start;
  actions: Action[];
  time: number;
  picture?: string;
  width?: number;
  code?: string;
  inNotebook?: boolean;
};

// The little that is used of JupyterLab.
type CellModel = { getMetadata(key: string): unknown; setMetadata(key: string, value: unknown): void; deleteMetadata(key: string): void };
declare var jupyterapp:
  | { shell: { widgets(area: string): Iterable<{ content?: { widgets?: { node: HTMLElement; model: CellModel }[] } }> } }
  | undefined;
