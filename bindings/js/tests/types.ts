// The installed package's types, which `.ci/web` gives to the compiler. Nothing here runs.

import { distance, type Hint, hint, type Solution, scramble, solve } from "slidewise";

const board: number[][] = await scramble("4x3", { distance: 20, seed: 1 });
export const solution: Solution = await solve(board, { signal: AbortSignal.timeout(9) });
export const advice: Hint = await hint(board, { goal: [[1, "?"]], metric: "multi" });
export const levels: number[][][] = await scramble(4, { count: 9, distance: [8, 12] });
export const length: number = await distance(await scramble("klotski"), { metric: "piece" });

// @ts-expect-error: there is no such metric
await distance(board, { metric: "other" });
