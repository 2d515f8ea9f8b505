// What someone can do with their own place in a game: add it to an account, get a link for it, or give it up.

import { claim } from '../account-seats.js';
import { button, copyable, dialog, h, row, toast } from '../dom.js';
import { changeKeys, forget, keysOf, linkTo } from '../keyring.js';
import { account, signInAddress } from '../signed-in.js';
import { byAccount, switchTo } from './entrance.js';

/** @import {Seated} from '../types.js' */
/** @import {Session} from './session.js' */

/** Offers to have an account hold the place that only a link holds. @param {Session} session */
export function accountOffer(session) {
  const { id, token, takesPart, accountPlace, hosting } = session;
  if (!takesPart || !token || accountPlace) return undefined;
  if (!account()) return h('p', { class: 'hint' }, 'You are playing by a link. ', h('a', { href: signInAddress() }, 'Sign in'), ' to have this seat on any device.');
  const add = async () => {
    await claim(id, token);
    switchTo(id, byAccount);
  };
  const rating = hosting.role === 'player' ? ' It is rated only if you add it before the first phase is played.' : '';
  return h('div', { class: 'notice stack' }, h('p', {}, `In your account, this seat follows you to any device.${rating}`), row(button('Add this seat to my account', add)));
}

/** Replaces the link to the account's place, which the account keeps. @param {Session} session */
export async function renewLink(session) {
  const consequence = 'Whoever has it can play this seat without signing in, and Discord’s /join needs it. '
    + 'Any earlier link to the seat stops working, in Discord too. Notices that were chosen by that link give way to your account’s.';
  if (!(await dialog('Make a new link?', consequence, 'Make it'))) return;
  /** @type {Required<Seated>} */
  const { token } = await session.call('POST /link', undefined, { as: '' });
  changeKeys(session.id, keys => (keys.own[token] = session.accountPlace));
  await session.links.check();
  toast('Your new link is under “Links”, in the Players tab.');
}

/** Shows the reader's link. An account's token is none, so an account is offered a new link instead. @param {Session} session */
export function ownLink(session) {
  const { id, links, accountPlace } = session;
  const label = 'Yours: keep it secret';
  if (!session.byAccount) return copyable(label, linkTo(id, session.token));
  const held = links.own.find(([, as]) => as === accountPlace)?.[0];
  return [held && copyable(label, linkTo(id, held)), h('div', { class: 'spread' }, h('span', { class: 'hint' }, 'Your account holds this seat.'), button('Make a new link', () => renewLink(session)))];
}

/** Says what leaving would cost. @param {Session} session */
function costOfLeaving({ hosting, byAccount }) {
  if (hosting.role === 'standby') return 'You will no longer be waiting for a seat.';
  if (hosting.held === 'gathering') return 'The game has not begun, so it costs you nothing. Your seat is free for someone else.';
  return `Your seat is opened to a replacement, and everyone is told.${byAccount ? ' It counts as a loss in your results.' : ''}`;
}

/** @param {Session} session */
export function leaveButton(session) {
  const { id, token, hosting, accountPlace } = session;
  if (hosting.over || !['player', 'standby'].includes(hosting.role)) return undefined;
  const leave = async () => {
    if (!(await dialog('Leave this game?', costOfLeaving(session), 'Leave it'))) return;
    await session.call('POST /leave');
    changeKeys(id, keys => {
      for (const [link, as] of Object.entries(keys.own)) {
        if (link === token || (session.byAccount && as === accountPlace)) delete keys.own[link];
      }
      delete keys.last;
    });
    const { own, given, invitation } = keysOf(id);
    if (!invitation && Object.keys({ ...own, ...given }).length === 0) forget(id);
    history.replaceState(null, '');
    location.reload();
  };
  return button('Leave the game', leave, { class: 'danger' });
}
