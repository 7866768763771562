// What openfang/browser/scripts.py gives each file of openfang/browser/js.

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

declare const api: Api;
declare const channel: string;

/** A module that tsconfig.json excludes has no types. */
declare module "*.js";
