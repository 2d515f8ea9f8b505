// Which account this browser is signed in to. Its token is kept apart from the games' links, and is sent only as a header.

import { keep, recall } from './keyring.js';

/** @import {SignedIn} from './types.js' */

/** @returns {SignedIn|undefined} */
export const account = () => recall('account');

export const accountToken = () => account()?.token;

/** The name of the account whose session ended without its signing out here, until someone signs in. @returns {string|undefined} */
export const endedAccount = () => recall('ended account');

/** @type {(() => void)[]} */
const watchers = [];
let known = accountToken();

function tellWatchers() {
  if (known === accountToken()) return;
  known = accountToken();
  for (const watcher of watchers) watcher();
}

/** Calls a function whenever the browser signs in or out, in this tab or another. @param {() => void} watcher */
export function onAccountChange(watcher) {
  watchers.push(watcher);
}

addEventListener('storage', tellWatchers);
// Back may bring a page from before a signing out. It becomes visible before "pageshow", and starts calling the server.
addEventListener('visibilitychange', tellWatchers, { capture: true });
addEventListener('pageshow', tellWatchers);

/** @param {SignedIn|undefined} session undefined for nobody */
export function setAccount(session) {
  keep('ended account', undefined);
  keep('account', session && { token: session.token, name: session.name });
  tellWatchers();
}

/** Drops a token that the server no longer knows. Links, drafts and unsent orders all stay. @param {string|undefined} token */
export function noteSessionEnded(token) {
  const ended = account();
  if (!ended || ended.token !== token) return;
  keep('ended account', ended.name);
  keep('account', undefined);
  tellWatchers();
}

/**
 * Returns the places that an account has been seen to hold, by game. Each is a seat or "standby".
 * Signing out needs them even when the server cannot be reached.
 * @param {string} name
 * @returns {Record<string, string>}
 */
export const placesOf = name => recall(`places of ${name}`) ?? {};

/** @param {{id: string, seat?: string}[]} games some in which the account has a place; a standby has no seat */
export function notePlaces(games) {
  const name = account()?.name;
  if (!name) return;
  const places = Object.fromEntries(games.map(({ id, seat }) => [id, seat || 'standby']));
  keep(`places of ${name}`, { ...placesOf(name), ...places });
}

/** @param {string} name */
export const forgetPlaces = name => keep(`places of ${name}`, undefined);

/** Returns the address of the page for signing in. @param {string} [next] the path to come back to */
export const signInAddress = (next = location.pathname + location.search) => `/account?${new URLSearchParams({ next })}`;
