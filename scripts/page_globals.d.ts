// What openfang/web/engine/scripts.py gives each file of openfang/web/engine/js.

/** The helpers that many files use. Any other member is typed only where it is defined. */
interface Api {
  activeElement(): HTMLElement | null;
  clip(text: string, limit: number): string;
  closest(node: Node | null, test: (element: HTMLElement) => unknown): HTMLElement | null;
  contains(outer: Element, node: Node | null): boolean;
  fail(kind: string, message: string): never;
  isDisabled(element: Element): boolean;
  isVisible(element: Element): boolean;
  mention(element: Element): string;
  nameOf(element: Element, role?: string): string;
  plain(text: string): string;
  refOf(element: Element): string;
  roleOf(element: Element): string;
  showsPrice(text: string): boolean;
  squash(text: string): string;
  textLinesOf(element: Element): string[];
  textOf(element: Element): string;
  [name: string]: any;
}

/** One line of an outline, or the group around some. */
interface Line {
  node: Node;
  role: string;
  name: string;
  state: string;
  hasRef: boolean;
  group: Line | null;
  /** The element that floats it above the page. */
  layer: Element | null;
  row: Element | null;
  /** Of a heading. */
  level?: number;
  rank?: number;
  /** Its words are on another line too. */
  minor: boolean;
  /** And so is its effect. */
  repeats: boolean;
  menu: boolean;
  floats: boolean;
  covered: boolean;
  onHover: boolean;
  /** Its name is the text beside it. */
  isCaptioned: boolean;
  /** Of a group that is not printed. */
  dissolved?: boolean;
}

declare const api: Api;
declare const channel: string;

/** A module that tsconfig.json excludes has no types. */
declare module "*.js";
