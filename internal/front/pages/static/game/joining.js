// The form by which someone takes a seat: with the invitation, or with an account if the game is listed.

import { joinByAccount } from '../account-seats.js';
import { call } from '../api.js';
import { field, fill, form, h, row, select } from '../dom.js';
import { account, signInAddress } from '../signed-in.js';
import { seatName } from '../words.js';
import { byAccount, switchTo } from './entrance.js';

/** @import {Session} from './session.js' */

/** Whether the reader is offered a seat, or a standby's place. @param {Session} session */
export function mayJoin({ takesPart, hosting, links }) {
  return !takesPart && !hosting.over && Boolean(links.invitation || hosting.settings.listed);
}

/** Says under what name the reader would play, or how to have one. @param {Session} session */
function joiningHint({ hosting: { settings, free }, links }) {
  const name = account()?.name;
  const least = !links.invitation && settings.reliability ? ` It asks for ${settings.reliability}% of deadlines kept.` : '';
  if (name) return [settings.anonymous ? `Nobody is told that you are ${name} until the game is over.` : `You will play as ${name}.`, least];
  if (!links.invitation) return [`Anyone with an account can ${free.length > 0 ? 'take a free seat' : 'wait for one to come free'}.`, least];
  return ['You need no account. To be rated, and to play from any device, ', h('a', { href: signInAddress() }, 'sign in'), ' first.'];
}

/** The form keeps its controls while seats are taken, and with them what has been typed and chosen. @param {Session} session */
export function joinForm(session) {
  const { id } = session;
  const name = h('input', { maxlength: 40, autocomplete: 'nickname' });
  const wishes = ['First choice', 'Second choice', 'Third choice'].map(label => {
    const control = select([]);
    return { control, element: field(label, control) };
  });
  const submit = h('button', { class: 'primary' });
  const join = async () => {
    const { invitation } = session.links;
    const application = { prefer: wishes.map(wish => wish.control.value).filter(Boolean), standby: true };
    if (account()) {
      await joinByAccount(id, { ...application, invitation });
      switchTo(id, byAccount);
    } else {
      const { token } = await call(`POST /api/games/${id}/join`, invitation, { ...application, name: name.value });
      switchTo(id, token);
    }
    await new Promise(() => {}); // a second click, while the page loads again, must not take another seat
  };
  const fields = h('div', { class: 'fields wishes' }, !account() && field('Your name (optional)', name), wishes.map(wish => wish.element));
  const application = form(join, fields, row(submit));
  const element = h('section', { class: 'notice stack' });
  let shown = '';
  function update() {
    const { game, links: { invitation }, hosting: { free, held, settings } } = session;
    const facts = JSON.stringify([free, invitation, held, settings.reliability]);
    if (facts === shown) return;
    shown = facts;
    submit.textContent = free.length > 0 ? 'Take a seat' : 'Wait as a standby';
    wishes.forEach(({ control, element }, i) => {
      const chosen = control.value;
      fill(control, h('option', { value: '' }, 'Any, by lot'), free.map(seat => h('option', { value: seat, selected: seat === chosen }, seatName(game, seat))));
      element.hidden = i >= free.length - 1;
    });
    const listedTitle = free.length === 0 ? 'Every seat is taken' : held === 'gathering' ? 'Join this game' : 'This game needs a replacement';
    fill(element, h('h2', {}, invitation ? 'You are invited' : listedTitle), h('p', {}, joiningHint(session)),
      account() || invitation ? application : row(h('a', { class: 'action', href: signInAddress() }, 'Sign in to join')));
  }
  return { element, update };
}
