// Calls the server, and follows a game's events.

import { setClockBy } from './clock.js';
import { noteSessionEnded } from './signed-in.js';

export class ApiError extends Error {
  /** @param {number} status 0 if the server could not be reached @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @param {...number} statuses */
export const failedWith = (error, ...statuses) => error instanceof ApiError && statuses.includes(error.status);

/** Says whether a call failed because its account's session is over. A link is refused with the same status. @param {unknown} error */
export const sessionEnded = error => error instanceof ApiError && error.status === 401 && /^this session has ended/.test(error.message);

/** Makes an id by which the server can tell that it has had a request before. */
export const newID = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

let hungUp = false;

/** Ends this page's calls for good: later ones are never sent, and never settle. */
export function hangUp() {
  hungUp = true;
}

/**
 * @param {string} route such as "GET /api/variants"
 * @param {string|undefined} token
 * @param {unknown} [body] a Blob, or anything for JSON
 * @param {AbortSignal} [signal]
 */
export async function request(route, token, body, signal = AbortSignal.timeout(90_000)) {
  if (hungUp) await new Promise(() => {});
  const [method, path] = route.split(' ');
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const asked = Date.now();
  let response;
  try {
    response = await fetch(path, { method, headers, signal, body: body instanceof Blob ? body : JSON.stringify(body) });
  } catch {
    throw new ApiError(0, 'the server cannot be reached');
  }
  setClockBy(response, asked);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: `the server answered ${response.status}` }));
  const error = new ApiError(response.status, problem.detail);
  if (sessionEnded(error)) noteSessionEnded(token);
  throw error;
}

/**
 * Like request, for an answer that is JSON or empty.
 * @param {string} route
 * @param {string} [token]
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(route, token, body) {
  const response = await request(route, token, body);
  return response.status === 204 ? undefined : response.json();
}

/**
 * Follows a game for as long as the page is seen. A hidden page lets go, since a browser has few connections to spare.
 * @param {string} id
 * @param {string|undefined} token
 * @param {(kind: string) => void} hear gets each event, "lost" when the connection drops, "refused" each time that the server has no stream to spare, and "revoked" at the end
 */
export async function follow(id, token, hear) {
  for (let failures = 0; ; ) {
    const connection = new AbortController();
    const drop = () => connection.abort();
    document.addEventListener('visibilitychange', drop, { signal: connection.signal });
    window.addEventListener('offline', drop, { signal: connection.signal });
    let watchdog = setTimeout(drop, 50_000);
    try {
      const response = document.hidden ? undefined : await request(`GET /api/games/${id}/events`, token, undefined, connection.signal);
      const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let pending = '', chunk; reader && !(chunk = await reader.read()).done; failures = 0) {
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, 50_000);
        const lines = (pending + chunk.value).split('\n');
        pending = lines.pop() ?? '';
        for (const line of lines) if (line.startsWith('event: ')) hear(line.slice(7));
      }
    } catch (error) {
      if (failedWith(error, 401, 404)) return hear('revoked');
      if (!document.hidden) hear(failedWith(error, 503) ? 'refused' : 'lost');
    } finally {
      clearTimeout(watchdog);
      drop();
    }
    await pause(document.hidden ? 60_000 : Math.min(8000, 250 * 2 ** failures++));
  }
}

/**
 * Waits, but no longer than until the page or the network comes back.
 * @param {number} milliseconds
 */
async function pause(milliseconds) {
  const over = new AbortController();
  await new Promise(resolve => {
    setTimeout(resolve, milliseconds);
    window.addEventListener('online', resolve, { signal: over.signal });
    document.addEventListener('visibilitychange', resolve, { signal: over.signal });
  });
  over.abort();
}
