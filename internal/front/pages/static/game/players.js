// The Players tab: who holds each seat, joining, links and notices.

import { call } from '../api.js';
import { bots, chosenLevel } from '../bots.js';
import { button, checkbox, copyable, dialog, field, fill, folded, form, h, row, section, ticked, toast } from '../dom.js';
import { changeKeys, linkTo } from '../keyring.js';
import { profileLink } from '../people.js';
import { Slot } from '../slot.js';
import { count, localTime, seatName } from '../words.js';
import { joinForm, mayJoin } from './joining.js';
import { accountOffer, leaveButton, ownLink } from './own-place.js';
import { seatVotes } from './seat-votes.js';

/** @import {Game, Place, Trouble} from '../types.js' */
/** @import {Session} from './session.js' */

/** @param {Game} game @param {string} seat */
export function swatch(game, seat) {
  const element = h('i', { class: 'swatch' });
  element.style.background = game.colors[seat];
  return element;
}

/** @type {[string, string][]} */
export const holders = [['player', 'A player'], ['open', 'Open'], ['disorder', 'Civil disorder'], ...bots];

/** Counts a seat's centres or units. Fog may hide some. @param {string[] | null | undefined} seen @param {boolean} inFog */
function tally(seen, inFog) {
  const count = seen?.length ?? 0;
  if (!inFog) return count;
  return count > 0 ? `${count}+` : '?';
}

/** @param {Session} session @param {Place} place */
function seatRow({ game, hosting }, { seat, holder, player, account, ready }) {
  const role = game.seats[seat]?.role ?? 'player';
  const inFog = Boolean(game.unseen) && seat !== hosting.seat && role === 'player';
  const person = account && player ? profileLink(player) : player;
  const name = holder === 'player' ? person : holders.find(([key]) => key === holder)?.[1];
  const who = [name, role !== 'player' && `${name ? ', ' : ''}${role}`];
  return h('tr', {},
    h('th', { scope: 'row' }, swatch(game, seat), seatName(game, seat), h('small', {}, who)),
    h('td', { class: 'number' }, seat !== 'GM' && tally(game.centers[seat], inFog)),
    h('td', { class: 'number' }, (seat !== 'GM' || seat in game.units) && tally(game.units[seat], inFog)),
    h('td', {}, hosting.waitingFor.includes(seat) ? h('span', { class: 'hint' }, holder === 'open' ? 'Vacant' : 'Thinking') : ready && !hosting.over && h('span', { class: 'good' }, '✓ Ready')));
}

/** @param {Session} session */
function noticesForm(session) {
  const element = folded('Notices');
  const load = async () => {
    const [now, about] = await Promise.all([session.call('GET /notices'), call('GET /api/server')]);
    const fresh = Object.keys(now).length === 0;
    const trouble = (/** @type {Trouble|undefined} */ found) => found && `The last notice failed: ${found.reason}. Mend this if need be, and save.`;
    const email = h('input', { type: 'email', value: now.email ?? '', autocomplete: 'email' });
    const webhook = h('input', { type: 'url', value: now.webhook ?? '', placeholder: 'https://' });
    const [results, reminders, receipts] = [checkbox(fresh || Boolean(now.results)), checkbox(fresh || Boolean(now.reminders)), checkbox(Boolean(now.receipts))];
    const offers = checkbox(Boolean(now.offers));
    const press = checkbox(Boolean(now.press));
    const save = async () => {
      const topics = { results: results.checked, reminders: reminders.checked, receipts: receipts.checked, offers: offers.checked, press: press.checked };
      await session.change('PUT /notices', { email: email.value, webhook: webhook.value, ...topics });
      toast(email.value || webhook.value ? 'Your notices are set.' : 'Your notices are off.');
      await load();
    };
    const mailHint = now.unconfirmed ? 'Follow the link that was mailed to you. Save again for another.' : about.replies && 'You can play by replying to any notice.';
    const withheld = now.withheld && h('p', { class: 'notice' }, 'The account that holds this seat has said where its notices go. Sign in to see where. Saving here replaces that.');
    fill(element.children[1], form(save, withheld, about.mail && field('Mail address', email, trouble(now.emailTrouble) ?? mailHint),
      field('Discord webhook', webhook, trouble(now.webhookTrouble) ?? 'It gets your secrets, so use a private channel.'),
      ticked('Results', results), ticked('A reminder, if I still owe something', reminders), ticked('Receipts', receipts), ticked('Offers, answers and broken deals', offers),
      ticked('Each message of press', press),
      row(h('button', { 'data-key': 'notices' }, 'Save notices')),
      session.byAccount && h('p', { class: 'hint' }, 'These are for this game alone. ', h('a', { href: '/account' }, 'Your account'), ' sets them for all your games at once.'),
      about.discord && h('p', { class: 'hint' }, 'To ', h('a', { href: '/manual/discord.md', target: '_blank' }, 'play in Discord'), ', give /join your link there.')));
  };
  element.addEventListener('toggle', () => element.open && load().catch(() => toast('Your notices could not be loaded.', true)));
  return element;
}

/** The links that were made in this browser, and still work. @param {Session} session */
export function sharedLinks({ id, game, hosting, links }) {
  const { invitation, given } = links;
  return [
    invitation && copyable('Invitation', linkTo(id, invitation)),
    ...hosting.roster.map(({ seat }) => given[seat] && copyable(seatName(game, seat), linkTo(id, given[seat]))),
  ];
}

/** @param {Session} session */
export function inviteButton(session) {
  const invite = async () => {
    if (!(await dialog('Make a new invitation?', 'The present one will stop working, for all who have it and have not joined yet.', 'Replace it'))) return;
    const { token } = await session.call('POST /invitation');
    changeKeys(session.id, keys => (keys.invitation = token));
    await session.links.check();
  };
  return button('Make a new invitation', invite);
}

/** @param {Session} session */
export function playersTab(session) {
  const [joining, roster, votes, links, notices, leaving, log] = ['stack', 'stack', 'stack', 'stack', '', 'row', 'stack'].map(name => new Slot(name));
  const invited = joinForm(session);
  const giveToBots = async () => {
    for (const { seat, holder } of session.hosting.roster) if (holder === 'open') await session.change(`PUT /seats/${encodeURIComponent(seat)}`, { holder: chosenLevel() });
  };
  function update() {
    const { id, game, hosting, takesPart } = session;
    const { invitation, given } = session.links;
    const vacant = hosting.roster.some(place => place.holder === 'open');
    invited.update();
    joining.show([hosting.role, mayJoin(session)], () => [
      mayJoin(session) && invited.element,
      hosting.role === 'standby' && h('p', { class: 'notice' }, 'You are a standby. You will play the next seat that comes free; set notices below to hear of it.'),
      accountOffer(session),
    ]);
    roster.show([hosting.roster, hosting.waitingFor, hosting.standbys, game.seats, game.centers, game.units, game.unseen, hosting.over], () => [
      h('table', { class: 'roster' },
        h('thead', {}, h('tr', {}, ['Seat', 'Centres', 'Units', 'Status'].map((label, i) => h('th', { scope: 'col', class: i % 3 > 0 && 'number' }, label)))),
        h('tbody', {}, hosting.roster.map(place => seatRow(session, place)))),
      h('p', { class: 'hint' }, `${game.toWin} centres win.`, hosting.standbys > 0 && ` ${count(hosting.standbys, 'standby')} waiting.`),
      hosting.settings.anonymous && h('p', { class: 'hint' }, hosting.over ? 'This game was anonymous until it ended.' : 'This game is anonymous: nobody is told who plays until it is over.'),
      vacant && !hosting.hasGM && hosting.role === 'player' && row(button('Give the open seats to bots', giveToBots)),
    ]);
    votes.show([hosting.roster.map(place => place.vote), game.seats], () => seatVotes(session));
    const mayInvite = !hosting.hasGM && hosting.role === 'player' && hosting.held !== 'gathering' && hosting.free.length > 0 && !invitation;
    links.show([invitation, given, mayInvite, session.links.own], () => section('Links',
      takesPart && ownLink(session), !session.isGM && sharedLinks(session), copyable('For spectators', linkTo(id)),
      mayInvite && row(inviteButton(session))));
    notices.show(takesPart, () => takesPart && noticesForm(session));
    leaving.show([hosting.role, hosting.over], () => leaveButton(session));
    log.show(hosting.log, () => hosting.log.length > 0 && section('What has happened',
      h('ul', { class: 'notes' }, hosting.log.toReversed().map(({ at, text }) => h('li', {}, text, ' ', h('time', { datetime: at }, localTime(at)))))));
  }
  return { element: h('div', { class: 'tab' }, h('div', { class: 'stack' }, [joining, roster, votes, links, notices, leaving, log].map(slot => slot.element))), update };
}
