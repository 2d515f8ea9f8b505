// The page of an account that is signed in.

import { loadMe } from '../account-seats.js';
import { call } from '../api.js';
import { button, h, section } from '../dom.js';
import { profileAddress, profileLink } from '../people.js';
import { accountToken } from '../signed-in.js';
import { Slot } from '../slot.js';
import { addressForm, passwordForm, providerPart } from './credentials.js';
import { dataPart } from './data.js';
import { noticesForm } from './notices.js';
import { showScreen } from './screen.js';
import { sessionList } from './sessions.js';
import { signOutButton } from './sign-out.js';

/** @import {Child} from '../dom.js' */
/** @import {About, Me} from '../types.js' */

/** @param {string} title @param {Child} body */
const sheet = (title, body) => h('div', { class: 'sheet' }, section(title, body));

/** @param {string[]} names @param {() => Promise<void>} refresh */
function mutedList(names, refresh) {
  if (names.length === 0) return h('p', { class: 'hint' }, 'Nobody. You can mute someone on their profile, and then see none of their press, except in anonymous games.');
  const unmute = async (/** @type {string} */ name) => {
    await call(`PUT /api/me/mutes/${encodeURIComponent(name)}`, accountToken(), { muted: false });
    await refresh();
  };
  return h('ul', { class: 'entries' }, names.map(name => h('li', {}, profileLink(name), button('Unmute', () => unmute(name), { 'aria-label': `Unmute ${name}` }))));
}

/** Each part is built again only when it changes, so that saving one loses nothing typed in another. @param {About} about @param {Me} first */
export async function showSettings(about, first) {
  const [notices, address, password, sessions, muted, data] = Array.from({ length: 6 }, () => new Slot('stack'));

  /** @param {Me} me */
  async function update(me) {
    const devices = (await call('GET /api/sessions', accountToken())).sessions;
    notices.show(me.email, () => noticesForm(about, me, refresh));
    address.show([me.email, me.unconfirmed, me.hasPassword], () => addressForm(me, refresh));
    password.show([me.hasPassword, me.identities], () => [passwordForm(me, refresh), providerPart(about, me)]);
    sessions.show(devices, () => sessionList(devices, refresh));
    muted.show(me.muted, () => mutedList(me.muted ?? [], refresh));
    data.show(me.hasPassword, () => dataPart(me));
  }

  async function refresh() {
    await update(await loadMe());
  }

  await update(first);
  showScreen('slim settings', 'Your account',
    h('div', { class: 'spread' }, h('p', {}, 'You are signed in as ', h('strong', {}, first.name), '. ', h('a', { href: profileAddress(first.name) }, 'See your profile')), signOutButton()),
    about.mail && sheet('Mail address', address.element),
    sheet('Notices for all your games', notices.element),
    sheet('Password', password.element),
    sheet('Where you are signed in', sessions.element),
    sheet('Muted people', muted.element),
    sheet('Your data', data.element));
}
