// The form that chooses the notices of all an account's games.

import { call } from '../api.js';
import { checkbox, field, form, h, row, ticked, toast } from '../dom.js';
import { accountToken } from '../signed-in.js';

/** @import {About, Me, Notices} from '../types.js' */

/** @type {[keyof Notices, string][]} */
const topics = [
  ['results', 'Results'], ['reminders', 'A reminder, if I still owe something'], ['receipts', 'Receipts'],
  ['offers', 'Offers, answers and broken deals'], ['press', 'Each message of press'],
];

/** @param {About} about @param {Me} me @param {() => Promise<void>} refresh */
export function noticesForm(about, me, refresh) {
  /** @type {Notices} */
  const now = Object.keys(me.notices).length > 0 ? me.notices : { results: true, reminders: true };
  const mail = checkbox(Boolean(now.mail), { disabled: !me.email });
  const webhook = h('input', { type: 'url', value: now.webhook, placeholder: 'https://' });
  const boxes = topics.map(([topic]) => checkbox(Boolean(now[topic])));
  const save = async () => {
    const chosen = Object.fromEntries(topics.map(([topic], i) => [topic, boxes[i].checked]));
    await call('PUT /api/me/notices', accountToken(), { ...chosen, mail: about.mail && mail.checked, webhook: webhook.value });
    toast((mail.checked && me.email) || webhook.value ? 'Your notices are set, in every game.' : 'Your notices are off, since they have nowhere to go.');
    await refresh();
  };
  return form(save,
    about.mail && ticked(me.email ? `By mail, to ${me.email}` : 'By mail, once you have a confirmed address', mail),
    field('Discord webhook', webhook, 'It gets your secrets, so use a private channel.'),
    topics.map(([, label], i) => ticked(label, boxes[i])),
    row(h('button', {}, 'Save notices')),
    h('p', { class: 'hint' }, 'Saving replaces what you chose in any one game.'));
}
