// The account's page. It shows the ways to sign in, the account's settings, or the end of a mailed link or a visit to the provider.

import { loadMe } from '../account-seats.js';
import { call, sessionEnded } from '../api.js';
import { button, byId, explain, fill, h, row } from '../dom.js';
import { operatorKey, takeSecret } from '../keyring.js';
import { account, onAccountChange } from '../signed-in.js';
import { showEntry, showNaming } from './entry.js';
import { showConfirmation, showReset } from './mailed.js';
import { arrive, isArriving } from './provider.js';
import { isLeaving, showScreen } from './screen.js';
import { showSettings } from './settings.js';
import { signOutButton } from './sign-out.js';

/** @import {About} from '../types.js' */

/** Moves a mailed ticket from the address to the tab's own state, where a reload still finds it. */
function takeTicket() {
  const [purpose, ticket] = takeSecret().split('=');
  if (ticket) history.replaceState({ purpose, ticket }, '');
}

async function choose() {
  /** @type {About} */
  const about = await call('GET /api/server', operatorKey());
  if (isArriving()) await arrive();
  if (isLeaving()) return;
  const { purpose, ticket, name } = history.state ?? {};
  if (purpose === 'confirm') return showConfirmation(ticket, show);
  if (purpose === 'reset') return showReset(ticket, show);
  if (!account()) return purpose === 'join' ? showNaming(about, ticket, name, show) : showEntry(about);
  await showSettings(about, await loadMe());
}

async function show() {
  try {
    await choose();
  } catch (error) {
    if (sessionEnded(error)) return; // the page is being shown again, signed out
    showScreen('entry', 'Your account did not load', h('p', { class: 'notice bad' }, explain(error)), row(button('Try again', show), account() && signOutButton()));
  }
}

function load() {
  takeTicket();
  show();
}

load();
window.addEventListener('hashchange', load);
onAccountChange(() => {
  if (!isLeaving()) fill(byId('main')); // the last reader's settings must not show while the next screen loads
  show();
});
