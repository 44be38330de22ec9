// Turns a caller's options into a question, and the library's refusals and notes into the package's.

import { type Answers, type Question, Refusal, type Remedy, type Subject } from "./records.js";
import { type PuzzleOptions, SlidewiseError } from "./types.js";

/** The options that every function takes, so that a program can keep one set of them. */
const COMMON = (
  "goal size blank columns goalColumn format pairs puzzle onNote " +
  "metric notation optimal timeLimitMs signal onProgress"
).split(" ");

/** These stay in the caller's thread. */
const LOCAL = ["onNote", "onProgress", "signal"];

const keyOf = (option: string): string => option.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);
const optionOf = (key: string): string => key.replace(/_(.)/g, (_, c: string) => c.toUpperCase());

/** A question with `fields`, and with `options`, which may have the common ones and `own`. */
export function questionOf<Ask extends keyof Answers>(
  fields: Question<Ask>,
  options: object,
  ...own: string[]
): Question<Ask> {
  if (typeof options !== "object" || options === null) {
    throw new SlidewiseError("invalid", "the options must be an object");
  }
  const known = [...own, ...COMMON];
  const question: Record<string, unknown> = { labelled_moves: true };
  for (const [option, value] of Object.entries(options)) {
    if (!known.includes(option)) {
      const message = `unknown option ${JSON.stringify(option)}; the options are ${known.join(", ")}`;
      throw new SlidewiseError("invalid", message);
    }
    if (!LOCAL.includes(option)) question[keyOf(option)] = value;
  }
  return { ...question, ...fields };
}

function advice({ setting, value }: Remedy): string {
  const likely = value ? `, perhaps to ${JSON.stringify(value)}` : "";
  return `set the option "${optionOf(setting)}"${likely}`;
}

function worded({ message, key, line, remedy, other_remedy }: Refusal): string {
  if (key && message.startsWith(`${key} must`)) return message.replace(key, optionOf(key));
  const place =
    (key === "board" || key === "goal" ? `bad ${key}: ` : "") + (line ? `line ${line}: ` : "");
  const remedies = [remedy, other_remedy].flatMap((it) => (it ? advice(it) : [])).join("; or ");
  return place + message + (remedies && `; ${remedies}`);
}

/** The answer, once its note is passed on. A refusal becomes a `SlidewiseError`. */
export async function received<Answer extends Subject>(
  pending: Promise<Answer>,
  { onNote = (note) => console.warn(`slidewise: ${note}`) }: Pick<PuzzleOptions, "onNote">,
): Promise<Answer> {
  const answer = await pending.catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new SlidewiseError(error.code === "unproven" ? "unproven" : "invalid", worded(error));
  });
  if (answer.note) onNote(answer.note);
  return answer;
}
