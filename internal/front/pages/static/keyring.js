// Keeps links in the browser. They are sent only as a header, so no other site can use them.

/** @import {Created} from './types.js' */

/**
 * @typedef {object} Keys
 * @property {Record<string, string>} own the tokens that were opened here, each with its seat or role
 * @property {Record<string, string>} given the tokens that were made here for others, by seat
 * @property {string} [invitation]
 * @property {string} [origin] the game that a sandbox was copied from
 * @property {string} [last] the token used last
 * @property {string} [added] when this browser first had a link to the game
 * @property {string} [title] what the game was called when it last loaded
 */

/**
 * Reads what was kept. A browser that keeps nothing still plays, for as long as the tab is open.
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  if (unkept.has(key)) return unkept.get(key);
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Lists every key under which something is kept. */
export function keptKeys() {
  const keys = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // See recall.
  }
  return [...keys];
}

/** Reads all that was kept under keys that begin alike. @param {string} prefix @returns {any[]} */
export const recallAll = prefix => keptKeys().filter(key => key.startsWith(prefix)).flatMap(key => recall(key) ?? []);

/** What the browser would not store. @type {Map<string, unknown>} */
const unkept = new Map();

/** @param {string} key @param {unknown} value undefined forgets it */
export function keep(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unkept.delete(key);
  } catch {
    unkept.set(key, value);
  }
}

/** @returns {Record<string, Keys>} */
export const allKeys = () => recall('games') ?? {};

/** @param {string} id @returns {Keys} */
export const keysOf = id => allKeys()[id] ?? { own: {}, given: {} };

/** @param {string} id @param {(keys: Keys) => void} change */
export function changeKeys(id, change) {
  const keys = allKeys()[id] ?? { ...keysOf(id), added: new Date().toISOString() };
  change(keys);
  keep('games', { ...allKeys(), [id]: keys });
}

/** @param {string} id */
export function forget(id) {
  const all = allKeys();
  delete all[id];
  keep('games', all);
}

/** Takes what follows the "#" out of the address bar and the history. */
export function takeSecret() {
  const secret = location.hash.slice(1);
  if (secret) history.replaceState(history.state, '', location.pathname + location.search);
  return secret;
}

/** @returns {string|undefined} */
export const operatorKey = () => recall('operator');

/** @param {string} id @param {string} [token] */
export const linkTo = (id, token) => `${location.origin}/games/${id}${token ? `#${token}` : ''}`;

/**
 * Keeps a new game's links, and returns the one that leads to it as the first of some seats.
 * @param {Created} created
 * @param {string[]} mine
 */
export function keepLinks({ id, tokens, invitation }, mine) {
  changeKeys(id, keys => {
    keys.invitation = invitation;
    for (const [seat, token] of Object.entries(tokens)) {
      if (mine.includes(seat)) keys.own[token] = seat;
      else keys.given[seat] = token;
    }
  });
  return linkTo(id, tokens[mine[0]] ?? invitation);
}
