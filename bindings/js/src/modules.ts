// Loads the WebAssembly modules, and asks them questions in the caller's thread.

import { browser } from "./browser.js";
import { GLUE } from "./glue.js";
import type { Compiled, Host, ModuleName } from "./protocol.js";
import { type Answers, answerOf, jsonOf, needsBlocks, type Question } from "./records.js";

/** A module and its address. Bundlers find a file by the form `new URL("...", import.meta.url)`. */
interface Source {
  readonly name: ModuleName;
  readonly file: () => URL;
}

const BLOCKS: Source = {
  name: "blocks",
  file: () => new URL("../wasm/blocks_bg.wasm", import.meta.url),
};

export let host = browser;
/** The module that is tried first. The entry names it, so that a bundle has no other entry's. */
let smaller = BLOCKS;
/** The module that answers. Once `blocks` is there, it takes the place of the smaller one. */
let current: Compiled | undefined;
const loading = new Map<Source, Promise<Compiled>>();

export function useHost(other: Host): void {
  host = other;
}

export function startWith(source: Source): void {
  smaller = source;
}

async function compile({ name, file }: Source): Promise<Compiled> {
  const module = await WebAssembly.compile(await host.read(file()));
  await GLUE[name].default({ module_or_path: module });
  if (current?.name !== "blocks") current = { name, module };
  return current;
}

/** The smaller module, or `blocks`. After a failure, the next call tries again. */
export async function load(withBlocks: boolean): Promise<Compiled> {
  if (current && (current.name === "blocks" || !withBlocks)) return current;
  const source = withBlocks ? BLOCKS : smaller;
  const compiled = loading.get(source) ?? compile(source).finally(() => loading.delete(source));
  loading.set(source, compiled);
  return compiled;
}

/** The answer that `ask` gets from the smaller module, or from `blocks` if it takes that. */
export async function withModule<Answer>(
  ask: (compiled: Compiled) => Answer | Promise<Answer>,
): Promise<Answer> {
  try {
    return await ask(await load(false));
  } catch (error) {
    if (!needsBlocks(error)) throw error;
    return ask(await load(true));
  }
}

/** The answer to a question that needs no search, from the module that is loaded. */
export function askNow<Ask extends keyof Answers>(question: Question<Ask>): Answers[Ask] {
  if (!current) throw new Error("the solver is not loaded");
  return answerOf(GLUE[current.name].ask(jsonOf(question)));
}

/** The answer to a question that needs no search. The question is copied at once. */
export function ask<Ask extends keyof Answers>(question: Question<Ask>): Promise<Answers[Ask]> {
  const json = jsonOf(question);
  return withModule(({ name }) => answerOf(GLUE[name].ask(json)));
}
