// The front page's lists of games.

import { claim } from './account-seats.js';
import { button, dialog, explain, h, toast } from './dom.js';
import { forget } from './keyring.js';
import { account } from './signed-in.js';

/** @import {Entry} from './my-games.js' */

/** @param {Entry} entry @param {string} label @param {(() => unknown)|undefined} reload given for the reader's own games */
function gameRow({ id, standing, wait, urgent, clock, ofAccount, link, error }, label, reload) {
  const drop = async () => {
    if (!(await dialog('Forget this game?', 'It goes on without you, and you will need your link to come back.', 'Forget it'))) return;
    forget(id);
    element.remove();
  };
  const add = async () => {
    await claim(id, link ?? '');
    toast('It is in your account, on every device.');
    await reload?.();
  };
  const state = error
    ? [reload && button('Try again', reload, { 'aria-label': `Try again: ${label}` })]
    : [h('strong', {}, wait), clock && h('p', {}, clock)];
  const element = h('li', { class: urgent && 'urgent' },
    h('div', {},
      h('a', { href: `/games/${id}` }, label),
      error ? h('p', { class: 'bad' }, `It did not load. ${explain(error)}`) : h('p', {}, standing),
      link && account() && button('Add to my account', add, { class: 'link', 'aria-label': `Add to my account: ${label}` })),
    h('div', {}, state),
    reload && !ofAccount && button('×', drop, { class: 'quiet', 'aria-label': `Forget ${label}` }));
  return element;
}

/** Games with one title are told apart by the start of their ids. @param {Entry[]} entries @param {() => unknown} [reload] */
export function gameList(entries, reload) {
  return h('ul', { class: 'games' }, entries.map(entry => {
    const shared = entries.some(other => other !== entry && other.title === entry.title);
    return gameRow(entry, shared ? `${entry.title} #${entry.id.slice(0, 5)}` : entry.title, reload);
  }));
}
