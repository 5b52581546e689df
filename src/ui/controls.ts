import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** A labelled drop-down. An option is a value that is its own label, or a value and its label. */
export function choice<T extends string>(
  label: string,
  options: readonly (T | readonly [value: T, label: string])[],
  current: T,
  choose: (value: T) => void,
): TemplateResult {
  return html`<label class="field">
    <span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => choose(valueOf(event) as T)}>
      ${options
        .map((option) => (typeof option === 'string' ? [option, option] : option))
        .map(([value, text]) => html`<option value=${value} .selected=${live(value === current)}>${text}</option>`)}
    </select>
  </label>`;
}
