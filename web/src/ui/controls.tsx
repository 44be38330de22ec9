// The small controls that the panels share.

import { useSignal } from "@preact/signals";
import { Check, Copy, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** `bare` shows the icon alone. */
  look?: "primary" | "quiet" | "bare" | "bare primary";
  disabled?: boolean;
  onClick: () => void;
}

/** A button that keeps the focus when it is disabled, so that a keyboard's user keeps their place. */
export function Button({ label, icon: Icon, look, disabled, onClick }: ButtonProps): VNode {
  const bare = look?.startsWith("bare");
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      title={bare ? label : undefined}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      {Icon && <Icon aria-hidden />}
      <span class={bare ? "unseen" : undefined}>{label}</span>
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly (readonly [T, ComponentChildren])[];
  value: T;
  onChange: (value: T) => void;
}

/** Radio buttons, drawn side by side or as cards. */
export function Choice<T extends string>(props: ChoiceProps<T> & { look?: "cards" }): VNode {
  const name = useId();
  return (
    <div class={props.look ?? "segments"} role="radiogroup" aria-label={props.label}>
      {props.options.map(([option, content]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {content}
        </label>
      ))}
    </div>
  );
}

export function Select<T extends string | number>(props: ChoiceProps<T>): VNode {
  return (
    <select
      aria-label={props.label}
      title={props.label}
      value={props.value}
      onChange={({ currentTarget }) => {
        const chosen = props.options[currentTarget.selectedIndex];
        if (chosen) props.onChange(chosen[0]);
      }}
    >
      {props.options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Row({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="row">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface CopyProps {
  label: string;
  text: string;
  /** Controls that stand beside the button. */
  children?: ComponentChildren;
}

/** Text to take away, with a button that copies it. */
export function CopyField({ label, text, children }: CopyProps): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const copied = useSignal<string | null>(null);
  const done = copied.value === text;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      copied.value = text;
    } catch {
      // A page served over plain HTTP has no clipboard interface. At worst the text is selected.
      field.current?.select();
      if (document.execCommand("copy")) copied.value = text;
    }
  };
  return (
    <div class="copy">
      <textarea ref={field} aria-label={label} readOnly rows={3} value={text} />
      <div class="buttons" aria-live="polite">
        {children}
        <Button label={done ? "Copied" : "Copy"} icon={done ? Check : Copy} onClick={copy} />
      </div>
    </div>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <Button label="Close" icon={X} look="bare" onClick={() => dialog.current?.close()} />
    </dialog>
  );
}
