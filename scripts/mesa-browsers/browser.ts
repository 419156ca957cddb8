/** One page of a browser, with as much as both Firefox's and WebKit's drivers can do to it. */
export interface BrowserPage {
  /** Resolves once the page has loaded, also if it was at this address already. */
  goto(url: string): Promise<void>;
  /** Awaits an expression in the page. Its value must be JSON. */
  evaluate(expression: string): Promise<unknown>;
  /** Presses the key of each character in turn. A line feed is Enter. */
  type(text: string): Promise<void>;
  /** In CSS pixels from the page's top left corner. */
  click(x: number, y: number): Promise<void>;
  /** A PNG, in base 64. */
  screenshot(): Promise<string>;
  /** Ends the browser. */
  close(): Promise<void>;
}

export interface MesaBrowser {
  name: string;
  /** The Debian package that installs it. */
  debianPackage: string;
  /** The path of the program to launch, if it is installed. */
  find(): string | undefined;
  /** `environment` names the display. */
  launch(program: string, environment: NodeJS.ProcessEnv): Promise<BrowserPage>;
}

/** That of WebKit's window, which only a window manager could resize. */
export const WINDOW_SIZE = { width: 1024, height: 768 };
/** For one command. A shader can take this long to compile on a busy machine. */
export const COMMAND_MILLISECONDS = 170_000;
