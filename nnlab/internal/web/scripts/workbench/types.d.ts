// The JSON of package workbench, where each of these is described.

type Area = { Layer: number; X: number; Y: number; Width: number; Height: number };
type Place = { Layer: number; Node: number };
type Point = { X: number; Y: number };
type Action = Partial<Area> & { Do: string; Name?: string; Index?: number; Typed?: string[]; Nodes?: number[]; On?: boolean; Times?: number };
type Focus = { Tab: string; Variable: string; Selection: Area; Sender: Place; Pointer: Place | null };
type Start = { ID: string; Workspace: string };
type Sheet = { Name: string; At: Point; Width: number; Height: number; Signed: boolean; Shades: string; Marks: string; Numbers: string[] | null };
type Stage = { Sheets: Sheet[] | null; Arrows: { Points: Point[] }[] | null; Labels: { Text: string; At: Point }[] | null; Reach: string };
type Field = { Name: string; Value: string; Help: string; Tick: boolean; Action: Action };
type Memory = { Energy: string; Energies: number[] | null; Stable: boolean; State: string; Tested: string };
type ShelfItem = { Name: string; Drawing: string; Cue: string; Result: string; Verdict: string; CameBack: boolean };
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
  Shelf: ShelfItem[] | null;
  Code: string;
  ShelfAsCode: string;
};
type Reply = { Mistake: string; View?: View; History?: Action[] };

/** A piece of the workbench, and how to bring it up to date. */
type Part = { element: HTMLElement; show(view: View): void };
/** What the browser keeps of a student's work. */
type Work = { start: Start; actions: Action[]; kind: string; time: number };
