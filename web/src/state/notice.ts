// The one message at the top of the page. The next edit, search or change of view takes it away.

import { signal } from "@preact/signals";

export interface Notice {
  readonly text: string;
  readonly tone: "bad" | "calm";
  /** What it offers to do about it. */
  readonly action?: { readonly label: string; readonly run: () => void };
}

export const notice = signal<Notice | null>(null);

export function warn(text: string): void {
  notice.value = { text, tone: "bad" };
}

export function tell(text: string, action?: Notice["action"]): void {
  notice.value = { text, tone: "calm", action };
}

/** The text of an error, as a sentence can hold it. */
export function reasonOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/\.$/, "");
}

/** Whether the browser has refused to store something. The footer says so for as long as it holds. */
export const unsaved = signal(false);

export function warnUnsaved(what: string): void {
  if (!unsaved.peek()) {
    warn(
      `This browser’s storage is full or turned off, so ${what} may be lost when the page closes.`,
    );
  }
  unsaved.value = true;
}
