type Parameters = Record<string, string | number>;

const TIMEOUT_MS = 10_000;
const MAX_PAUSE_MS = 4000;

/** The admin port answered a request with an error status. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/**
 * The HTTP client for the admin port that served the page. URLs are relative, so a proxy may serve it under any path.
 */
export class AdminClient {
  readonly #authorization: string;

  constructor(token: string) {
    this.#authorization = `Bearer ${token}`;
  }

  async get(route: string, parameters: Parameters = {}): Promise<Response> {
    const query = new URLSearchParams(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
    const response = await fetch(`map/${route}?${query}`, {
      headers: { Authorization: this.#authorization },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new HttpError(response.status, (await response.text()).trim());
    return response;
  }

  async json<Body>(route: string, parameters: Parameters = {}): Promise<Body> {
    return (await this.get(route, parameters)).json();
  }

  async bytes(route: string, parameters: Parameters): Promise<ArrayBuffer> {
    return (await this.get(route, parameters)).arrayBuffer();
  }

  /** Runs one console command. */
  async run(command: string): Promise<{ ok: boolean; text: string }> {
    const headers = { Authorization: this.#authorization };
    const response = await fetch("console", { method: "POST", headers, body: command });
    return { ok: response.ok, text: (await response.text()).trimEnd() };
  }
}

/**
 * Runs a task repeatedly, with a pause after each run, except while the page is hidden and until `signal` is aborted.
 * Each failure in a row doubles the pause, up to a few seconds.
 */
export function repeat(
  pauseMs: number,
  signal: AbortSignal,
  task: () => Promise<void>,
  onFailure: (cause: unknown) => void,
): void {
  const poll = async (lastPauseMs: number) => {
    if (signal.aborted) return;
    let nextPauseMs = pauseMs;
    try {
      if (!document.hidden) await task();
    } catch (cause) {
      nextPauseMs = Math.min(MAX_PAUSE_MS, 2 * lastPauseMs);
      onFailure(cause);
    }
    setTimeout(poll, nextPauseMs, nextPauseMs);
  };
  void poll(pauseMs);
}

export function messageOf(cause: unknown): string {
  return (cause instanceof Error ? cause.message : String(cause)).replace(/^[A-Z_]+: /, "");
}
