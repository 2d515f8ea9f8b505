// Where the links in an account's mails lead. Each waits for a click, since mail scanners open every link.

import { call } from '../api.js';
import { button, field, form, h, row, toast } from '../dom.js';
import { finishSigningIn, newPasswordBox, showScreen } from './screen.js';

/** Drops the ticket, and shows the page as it is without one. @param {() => unknown} showAgain */
function moveOn(showAgain) {
  history.replaceState(null, '');
  return showAgain();
}

/** @param {() => unknown} showAgain */
const cancelButton = showAgain => button('Cancel', () => moveOn(showAgain));

/** @param {string} ticket @param {() => unknown} showAgain */
export function showConfirmation(ticket, showAgain) {
  const confirm = async () => {
    await call('POST /api/confirmations', undefined, { ticket });
    toast('Your address is confirmed.');
    await moveOn(showAgain);
  };
  showScreen('entry', 'Confirm your address',
    h('p', {}, 'It will be used for a forgotten password, and for any notices that you ask for. No other player sees it.'),
    row(button('Confirm the address', confirm, { class: 'primary' }), cancelButton(showAgain)));
}

/** @param {string} ticket @param {() => unknown} showAgain */
export function showReset(ticket, showAgain) {
  const password = newPasswordBox();
  const reset = async () => finishSigningIn(await call('POST /api/resets/finish', undefined, { ticket, password: password.value }));
  showScreen('entry', 'Choose a new password', h('div', { class: 'sheet' }, form(reset,
    field('New password', password, 'At least 8 characters. Every other device will be signed out.'),
    row(h('button', { class: 'primary' }, 'Save it and sign in'), cancelButton(showAgain)))));
}
