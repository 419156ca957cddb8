/** Messages that travel beside Comlink's own, which ignores them. */
export type ControlMessage =
  /** Asks a worker whether it is listening. */
  | { boxwood: 'hello' }
  /** The worker is listening, and holds the named lock for as long as it lives. */
  | { boxwood: 'ready'; lock: string | undefined }
  | { boxwood: 'progress'; stage: string; fraction: number };

export function asControlMessage(data: unknown): ControlMessage | undefined {
  const isControlMessage = typeof data === 'object' && data !== null && 'boxwood' in data;
  return isControlMessage ? (data as ControlMessage) : undefined;
}
