/** What a trial measured, and whether that is within its limit. */
export interface Finding {
  text: string;
  holds: boolean;
}

export type Trial = () => Finding[] | Promise<Finding[]>;

export const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
