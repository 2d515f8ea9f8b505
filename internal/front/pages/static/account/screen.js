// What the screens of the account's page share: their frame, their boxes, and where signing in leads.

import { byId, fill, goTo, h } from '../dom.js';
import { setAccount } from '../signed-in.js';

/** @import {Child} from '../dom.js' */
/** @import {SignedIn} from '../types.js' */

/** @param {'entry'|'slim settings'} layout @param {string} title @param {...Child} children */
export function showScreen(layout, title, ...children) {
  document.title = `${title} · Demiurge`;
  byId('main').className = layout;
  fill(byId('main'), h('h1', {}, title), ...children);
}

export const presentPasswordBox = () => h('input', { type: 'password', required: true, autocomplete: 'current-password' });

export const newPasswordBox = () => h('input', { type: 'password', required: true, minlength: 8, maxlength: 200, autocomplete: 'new-password' });

/** Returns the page that the reader came from. Anything that is not on this site counts as the front page. */
export function returnAddress() {
  const next = new URLSearchParams(location.search).get('next') ?? '/';
  const address = URL.canParse(next, location.origin) ? new URL(next, location.origin) : undefined;
  return address?.origin === location.origin && address.protocol === location.protocol ? location.origin + address.pathname + address.search : '/';
}

let leaving = false;
addEventListener('pageshow', event => {
  if (!event.persisted) return;
  // Back has brought the page as it was left: its forms are busy, and may hold a password.
  fill(byId('main'));
  location.reload();
});

/** Whether the browser is on its way to another page, so that this one need not change. */
export const isLeaving = () => leaving;

/** Keeps a new session, and goes back to where the reader came from. @param {SignedIn} session */
export function finishSigningIn(session) {
  leaving = true;
  history.replaceState(null, '');
  setAccount(session);
  return goTo(returnAddress());
}
