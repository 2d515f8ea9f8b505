// What someone should know whichever tab is open: that their seat is at risk, or that nobody is playing.

import { call } from '../api.js';
import { button, h } from '../dom.js';
import { endedAccount, placesOf, signInAddress } from '../signed-in.js';
import { Slot } from '../slot.js';
import { count } from '../words.js';

/** @import {Child} from '../dom.js' */
/** @import {Session} from './session.js' */

/** @param {'warning'|'bad'} kind @param {string} text @param {Child} [action] */
const alert = (kind, text, action) => h('div', { class: `notice ${kind}` }, h('p', {}, text), action);

/** @param {Session} session */
function desertion(session) {
  const { id, hosting, links } = session;
  const resume = async () => {
    await call(`POST /api/games/${id}/resume`, hosting.role === 'public' ? links.invitation : session.token);
    await session.refresh();
  };
  const mayResume = ['player', 'gm', 'operator'].includes(hosting.role) || (hosting.role === 'public' && !hosting.hasGM && links.invitation);
  return alert('warning', 'The game has paused, because nobody has sent anything for several deadlines.', mayResume && button('Resume', resume, { class: 'primary', 'data-key': 'resume' }));
}

/** Tells a player whose session has ended why the seat is out of reach. @param {Session} session */
function signedOut({ id, takesPart }) {
  const name = endedAccount();
  if (takesPart || !name || !(id in placesOf(name))) return undefined;
  return alert('warning', `You are no longer signed in as ${name}. Orders that were not yet saved are kept here, and sent once you are.`, h('a', { href: signInAddress() }, 'Sign in again'));
}

/** Says how near the player is to losing the seat. @param {Session} session */
function attendance(session) {
  const { hosting, place } = session;
  if (hosting.role !== 'player' || !place || hosting.over) return undefined;
  const { then } = hosting.settings;
  const missed = place.misses ? `You have missed ${count(place.misses, 'deadline')}${place.misses > 1 ? ' in a row' : ''}. ` : '';
  if (place.holder === 'disorder') {
    const comeBack = () => session.changeOnce('PUT /ready', { ready: false });
    const risk = then === 'standby' ? ' Someone else can take your seat.' : '';
    return alert('bad', `${missed}You are in civil disorder, so nobody waits for you.${risk}`, button('I am back', comeBack));
  }
  if (place.vote?.for) return alert('bad', `${missed}The others are voting to give your seat away. Send orders to keep it.`);
  const penalty = then === 'standby' || then === 'disorder' ? 'falls into civil disorder' : 'goes to a bot';
  if (place.lastChance && (missed || place.owed)) return alert('bad', `${missed}If you miss the next deadline, your seat ${penalty}.`);
  return missed && alert('warning', `${missed}Send orders to clear the count.`);
}

/** @param {Session} session */
export function alerts(session) {
  const slot = new Slot('alerts');
  slot.element.role = 'status';
  function update() {
    const { hosting, place, links } = session;
    const losses = session.seat ? [] : links.losses;
    const standing = [place?.holder, place?.misses, place?.lastChance, place?.vote?.for, Boolean(place?.owed)];
    slot.show([hosting.deserted, hosting.over, hosting.settings.then, hosting.undelivered, links.invitation, losses, standing], () => [
      hosting.deserted && desertion(session),
      signedOut(session),
      attendance(session),
      losses.map(why => alert('bad', `${why} Your link no longer plays it.`)),
      hosting.undelivered?.map(trouble => alert('warning', trouble)),
    ]);
  }
  return { element: slot.element, update };
}
