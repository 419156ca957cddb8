/** Keeps a typed point, and its square, well inside what queries and the GPU accept. */
const LARGEST_TYPED = 1e18;

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const STEPS: Record<string, number | undefined> = { ArrowUp: 1, ArrowDown: -1 };

/** Takes a point or a comma as the decimal sign. NaN for any other text, such as `1,234.5`. */
export function parseNumber(text: string): number {
  const plain = text.trim().replace(',', '.').replace('−', '-');
  return DECIMAL.test(plain) ? Number(plain) : NaN;
}

/** For a field of whole numbers, where `1,920` can only mean 1920. Otherwise as `parseNumber`. */
export function parseCount(text: string): number {
  const hasThousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(text.trim());
  return parseNumber(hasThousands ? text.replaceAll(',', '') : text);
}

/** Marks an input whose text is not a usable number, and returns `isValid`. */
export function markValidity(input: HTMLInputElement, isValid: boolean): boolean {
  input.setCustomValidity(isValid ? '' : 'Type a number, such as 1.5');
  return isValid;
}

export interface NumberFieldOptions {
  most?: number;
  /** With this, the field may be left empty. */
  onClear?: () => void;
}

/**
 * A text input for a number. Text that is no number in its range is marked and ignored. The browser's
 * own number input would not do: it drops a comma without a word, so that `1,5` becomes 15.
 */
export class NumberField {
  private isTyping = false;

  constructor(
    private readonly input: HTMLInputElement,
    onInput: (value: number) => void,
    least = -LARGEST_TYPED,
    { most = LARGEST_TYPED, onClear }: NumberFieldOptions = {},
  ) {
    // The decimal keypad of an iPhone has no minus sign.
    const inputMode = least < 0 ? 'text' : 'decimal';
    Object.assign(input, { role: 'spinbutton', inputMode, autocomplete: 'off', spellcheck: false });
    const read = (): void => {
      if (onClear && input.value.trim() === '') {
        markValidity(input, true);
        input.ariaValueNow = null;
        return onClear();
      }
      const value = parseNumber(input.value);
      if (!markValidity(input, value >= least && value <= most)) return;
      input.ariaValueNow = String(value);
      this.isTyping = true;
      onInput(value);
      this.isTyping = false;
    };
    input.addEventListener('input', read);
    // It shows how a comma was understood.
    input.addEventListener('change', () => {
      if (input.validity.valid) input.value = input.value.replace(',', '.');
    });
    input.addEventListener('keydown', (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const value = Math.min(Math.max((parseNumber(input.value) || 0) + step, least), most);
      input.value = String(Number(value.toPrecision(15)));
      read();
    });
  }

  /** Leaves alone what the user is typing. */
  show(text: string): void {
    if (this.isTyping) return;
    this.input.value = this.input.ariaValueNow = text;
    this.input.setCustomValidity('');
  }
}
