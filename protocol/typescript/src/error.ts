import { type Failure, Failure_Code } from "./generated/teem/v1/server_pb.js";

/**
 * A request failed or a connection ended. The code is the server's own, or the client's: UNAVAILABLE for a missing
 * connection, TIMEOUT for a silent server and MALFORMED for one that broke the protocol. A request that was cut off by
 * a lost connection may or may not have run.
 */
export class TeemError extends Error {
  override readonly name = "TeemError";
  readonly code: Failure_Code;

  constructor(code: Failure_Code, message: string, options?: ErrorOptions) {
    super(`${Failure_Code[code] ?? code}: ${message}`, options);
    this.code = code;
  }
}

export function errorOf(failure: Failure | undefined): TeemError {
  return new TeemError(failure?.code ?? Failure_Code.UNSPECIFIED, failure?.message ?? "no reason was given");
}

export function unavailable(message: string): TeemError {
  return new TeemError(Failure_Code.UNAVAILABLE, message);
}

export function wrap(code: Failure_Code, cause: unknown): TeemError {
  return new TeemError(code, cause instanceof Error ? cause.message : String(cause), { cause });
}
