/** Counts faults that do not stop the reading, so that each kind makes one warning. */
export class LineWarnings {
  private readonly faults = new Map<string, { firstLine: number; count: number }>();

  add(fault: string, line: number): void {
    const entry = this.faults.get(fault);
    if (entry) entry.count++;
    else this.faults.set(fault, { firstLine: line, count: 1 });
  }

  messages(): string[] {
    return [...this.faults].map(([fault, { firstLine, count }]) => {
      const others = count > 1 ? ` and ${count - 1} more` : '';
      return `Line ${firstLine}${others}: ${fault}.`;
    });
  }
}
