/** Announces changes by name. Listeners read the new state from the emitter itself. */
export class Emitter<Name extends string> {
  private readonly events = new EventTarget();

  /** Calls `listener` after each of the named changes, until `signal` aborts. */
  on(names: Name | Name[], listener: () => void, signal?: AbortSignal): void {
    for (const name of [names].flat()) {
      this.events.addEventListener(name, () => listener(), { signal });
    }
  }

  protected emit(name: Name): void {
    this.events.dispatchEvent(new Event(name));
  }
}
