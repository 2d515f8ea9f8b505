// The forms for an account's address and password, and its connection to the provider.

import { call } from '../api.js';
import { button, field, form, h, row, toast } from '../dom.js';
import { accountToken } from '../signed-in.js';
import { depart } from './provider.js';
import { newPasswordBox, presentPasswordBox } from './screen.js';

/** @import {About, Me} from '../types.js' */

const freshOnly = 'This works only within 15 minutes of signing in.';

/** Asks for the present password. An account that has none must have signed in lately instead. @param {Me} me @param {string} label */
export function proofField(me, label) {
  const box = presentPasswordBox();
  return { box, element: me.hasPassword ? field(label, box) : h('p', { class: 'hint' }, freshOnly) };
}

/** @param {Me} me @param {() => Promise<void>} refresh */
export function addressForm(me, refresh) {
  const email = h('input', { type: 'email', value: me.unconfirmed ?? me.email, required: !me.email, autocomplete: 'email' });
  const proof = proofField(me, 'Your password');
  const save = async () => {
    await call('PUT /api/me/email', accountToken(), { email: email.value, password: proof.box.value });
    proof.box.value = '';
    toast(email.value ? `A link is on its way to ${email.value}.` : 'Your address is removed.');
    await refresh();
  };
  return [
    h('p', {}, me.email ? `Your confirmed address is ${me.email}.` : 'You need none, but without one a forgotten password cannot be replaced.'),
    me.unconfirmed && h('p', { class: 'notice warning' }, `Follow the link that was mailed to ${me.unconfirmed}. Save again for another.`),
    form(save, field('Address', email, me.email && 'Leave it empty to have none.'), proof.element, row(h('button', {}, 'Save the address'))),
  ];
}

/** @param {Me} me @param {() => Promise<void>} refresh */
export function passwordForm(me, refresh) {
  const proof = proofField(me, 'Present password');
  const chosen = newPasswordBox();
  const save = async () => {
    await call('PUT /api/me/password', accountToken(), { password: proof.box.value, new: chosen.value });
    element.reset();
    toast('Your password is saved, and your other devices are signed out.');
    await refresh();
  };
  const forPasswordManagers = h('input', { value: me.name, autocomplete: 'username', hidden: true });
  const element = form(save, forPasswordManagers, proof.element, field('New password', chosen, 'At least 8 characters.'),
    row(h('button', {}, me.hasPassword ? 'Change the password' : 'Set a password')));
  return element;
}

/** @param {About} about @param {Me} me */
export function providerPart({ provider }, me) {
  if (!provider) return undefined;
  if (me.identities?.length) return h('p', { class: 'good' }, `✓ You can sign in with ${provider}.`);
  return row(button(`Connect ${provider}`, depart), h('span', { class: 'hint' }, `To sign in that way too. ${freshOnly}`));
}
