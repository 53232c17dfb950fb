// The shapes of what the server sends: see parlour/wire.py, and scene.py and house.py beside this folder.

export type Square = [number, number];
export type Place = Square | string;

export interface House {
  version: number;
  lang: string;
  longest_line: number;
  languages: Record<string, string>;
  asking_for: Record<string, string>;
  levels: string[];
  words: Record<string, string>;
  editions: string[];
  casts: Record<string, Record<string, string>>;
  voices: Record<string, { pace: number; pitch: number; is_female: boolean }>;
  narrators: number[];
  sounds: Record<string, [number, number][]>;
  pronounce: Record<string, string>;
  board: {
    width: number;
    height: number;
    corridor: Square[];
    rooms: Record<string, Square[]>;
    doors: [number, number, string][];
    passages: Record<string, string>;
  };
}

export interface Preferences {
  lang: string;
  name: string;
  speak: boolean;
  screen_reader: boolean;
  sounds: boolean | null;
  voice: number;
  tips: boolean;
  rounds: boolean;
  coach: boolean;
  rate: number;
  volume: number;
}

export type Chart =
  | { kind: "race"; left: Record<string, number[]> }
  | { kind: "odds"; chances: Record<string, number> }
  | { kind: "map" | "notebook" };

export interface Line {
  number: number;
  speaker: string;
  text: string;
  cue: string;
  gist: string;
  sounds: string[];
  opens_turn: boolean;
  chart: Chart | null;
}

export interface Person {
  suspect: string;
  name: string;
  is_host: boolean;
  is_away: boolean;
  has_stand_in: boolean;
  is_dealt_in: boolean;
}

export interface Offer {
  say: string;
  label: string;
  card?: string;
  is_cleared?: boolean;
}

export interface Game {
  kind: "game" | "puzzle" | "companion";
  seats: { suspect: string; cards: string; is_out: boolean }[];
  awaited: string | null;
  winner: string | null;
  envelope: string[] | null;
  throw: number | null;
  places: Record<string, Place>;
  squares: Square[];
  rooms: Record<string, { steps: number; is_in_reach: boolean; say: string }>;
  hand: { card: string; is_asked: boolean; say: string }[];
  columns: string[];
  notebook: Record<string, { standing: string; is_mine: boolean; cells: [string, string][] }>;
  notes: string[];
}

export interface Scene {
  me: string;
  situation: string;
  names: Record<string, { the: string; short: string; card: string }>;
  initials: Record<string, string>;
  kinds: Record<string, string[]>;
  people: Person[];
  offers: Offer[];
  game?: Game;
}

export interface Update {
  type: "update";
  lines: Line[];
  last: number;
  code: string;
  invitation: string;
  suspect: string;
  preferences: Preferences;
  bar: string;
  reply: string;
  leaving: boolean;
  scene: Scene;
}

export interface Porch {
  type: "porch";
  cast: Record<string, string>;
  free: string[];
  people: [string, string][];
  is_begun: boolean;
}

export interface Refusal {
  type: "refusal";
  cause: string;
  text: string;
  reply: string;
}

export type Arrival = Update | Porch | Refusal;
export type Say = (sentence: string) => void;

export interface Seating {
  sit?: boolean;
  suspect?: string;
  opening?: { friends: number | null; settings: object; puzzle: string | null; companion: boolean };
}

export interface Kept {
  key: string;
  preferences: Partial<Preferences>;
  suspect?: string;
  level?: string;
  edition?: string;
  table?: string;
  mayListen?: boolean;
}

export interface Recognition {
  lang: string;
  onresult: (event: { results: SpeechRecognitionResultList }) => void;
  onerror: (event: { error: string }) => void;
  onend: () => void;
  start(): void;
  stop(): void;
}

declare global {
  interface Window {
    SpeechRecognition?: new () => Recognition;
    webkitSpeechRecognition?: new () => Recognition;
  }
}
