import { find } from '../../widgets/markup.js';
import { NumberField } from '../../widgets/number-field.js';
import type { RuleSettings } from './rule.js';

const GREATEST = { tolerance: undefined, percent: 100, minCoverage: 100 };

/** Lets the fields in `section` edit a rule. An empty field sets no limit. */
export function bindRule(
  section: HTMLElement,
  rule: RuleSettings,
  onChange: () => void,
): () => void {
  const showFields = (['tolerance', 'percent', 'minCoverage'] as const).map((key) => {
    const set = (value: number | null): void => {
      rule[key] = value;
      onChange();
    };
    const field = new NumberField(find(section, `[name=${key}]`), set, 0, {
      most: GREATEST[key],
      onClear: () => set(null),
    });
    return () => field.show(String(rule[key] ?? ''));
  });
  const bothWays = find<HTMLInputElement>(section, '[type=checkbox]');
  bothWays.onchange = () => {
    rule.oneWay = !bothWays.checked;
    onChange();
  };
  const show = (): void => {
    for (const showField of showFields) showField();
    bothWays.checked = !rule.oneWay;
  };
  show();
  return show;
}
