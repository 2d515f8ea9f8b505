// Downloading all that the server keeps about an account, and deleting it.

import { call } from '../api.js';
import { button, dialog, download, folded, form, h, row, toast } from '../dom.js';
import { accountToken } from '../signed-in.js';
import { proofField } from './credentials.js';
import { forgetAccount } from './sign-out.js';

/** @import {Me} from '../types.js' */

async function downloadData() {
  const data = await call('GET /api/me/data', accountToken());
  download('demiurge-account.json', new Blob([JSON.stringify(data, null, 2)], { type: 'application/json' }));
}

/** @param {Me} me */
export function dataPart(me) {
  const proof = proofField(me, 'Password, to delete');
  const erase = async () => {
    if (!(await dialog(`Delete ${me.name} for good?`, 'This cannot be undone.', 'Delete it'))) return;
    await call('POST /api/me/delete', accountToken(), { password: proof.box.value });
    forgetAccount({ keepLinks: true });
    toast('Your account is deleted.');
  };
  return [
    row(button('Download my data', downloadData)),
    folded('Delete the account',
      h('p', {}, 'Your name, address, rating and profile are erased. Your games stay whole, without your name.'),
      h('p', {}, 'You leave any game that has not begun. To go on with one that has, or with one that you run as its GM, first make a link under its Players tab.'),
      form(erase, proof.element, row(h('button', { class: 'danger' }, 'Delete my account')))),
  ];
}
