// The GM's desk. The operator gets the parts that hold no secrets.

import { call } from '../api.js';
import { attempt, button, dialog, download, field, fill, folded, form, h, row, section, select, toast } from '../dom.js';
import { changeKeys, forget } from '../keyring.js';
import { listingFields } from '../listing.js';
import { unlist } from '../moderation.js';
import { onceButton, sendOnce } from '../once.js';
import { settingsFields } from '../settings.js';
import { Slot } from '../slot.js';
import { count, list, phaseName, seatName } from '../words.js';
import { editsOf } from './edits.js';
import { endingDecision } from './ending.js';
import { switchTo } from './entrance.js';
import { renewLink } from './own-place.js';
import { phraseForm } from './phrases.js';
import { holders, inviteButton, sharedLinks, swatch } from './players.js';
import { remarksOf } from './remarks.js';
import { layOut } from './report.js';
import { review } from './review.js';
import { withdrawalOf } from './sheet.js';

/** @import {Change, Place, Receipt, Statement} from '../types.js' */
/** @import {Session} from './session.js' */

/** Asks before a change of holder that ends a link. @param {string} name @param {Place} place @param {string} to a holder, or "new" */
async function mayHandOver(name, { holder, absent }, to) {
  if ((holder !== 'player' && !absent) || to === 'player') return true;
  if (to === 'disorder') return dialog(`Put ${name} in civil disorder?`, 'Its player’s link will not work until you choose “A player” again. Everyone will be told.', 'Put it in disorder');
  return dialog(`Replace ${name}?`, 'Its player’s link will stop working for good, and everyone will be told.', 'Replace');
}

/** Gives a seat to someone who is to play by mail, if the server takes any. @param {Session} session */
function seatingByMail(session) {
  const seat = select(session.hosting.roster.filter(place => place.seat !== 'GM').map(place => [place.seat, seatName(session.game, place.seat)]));
  const address = h('input', { type: 'email', required: true, autocomplete: 'off' });
  const hand = async () => {
    const place = session.hosting.roster.find(place => place.seat === seat.value);
    if (!place || !(await mayHandOver(seatName(session.game, place.seat), place, 'new'))) return;
    const { token } = await session.change(`PUT /seats/${encodeURIComponent(place.seat)}`, { holder: 'player', mail: address.value });
    changeKeys(session.id, keys => (keys.given[place.seat] = token));
    toast(`A mail is on its way to ${address.value}.`);
    address.value = '';
    await session.links.check();
  };
  const element = folded('Seat a player by mail', form(hand, field('Seat', seat), field('Mail address', address), row(h('button', {}, 'Give the seat'))));
  element.hidden = true;
  call('GET /api/server').then(about => (element.hidden = !about.replies), () => {});
  return element;
}

/** @param {Session} session @param {Place} place */
function seatRow(session, place) {
  const { seat, holder, absent, ready, owed, due, misses } = place;
  const { game, id } = session;
  const name = seatName(game, seat);
  const hand = async (/** @type {string} */ to) => {
    choice.value = holder; // until the server says otherwise
    if (seat === 'GM' && session.byAccount) return renewLink(session); // or the account would lose its place
    if (!(await mayHandOver(name, place, to))) return;
    const { token, restored } = await session.call(`PUT /seats/${encodeURIComponent(seat)}`, to === 'new' ? { holder: 'player', newLink: true } : { holder: to });
    if (seat === 'GM' && session.isGM) return switchTo(id, token);
    if (token) changeKeys(id, keys => (keys.given[seat] = token));
    await Promise.all([session.refresh(), session.links.check()]);
    if (token) toast(`The new link for ${name} is under “Seat links”.`);
    if (restored) toast(`${name} is back with its player, whose link works as before.`);
  };
  const choices = seat === 'GM' ? holders.slice(0, 1) : holders;
  const choice = select(holder === 'player' || absent ? [...choices, ['new', 'A new link']] : choices, holder, { 'aria-label': `Who holds ${name}`, 'data-key': seat });
  choice.addEventListener('change', () => attempt(choice, () => hand(choice.value)));
  const state = ready ? h('span', { class: 'good' }, '✓ Ready') : owed && holder === 'disorder' ? 'Not awaited' : owed ? h('span', { class: 'bad' }, `Owes ${owed}`) : due && session.isGM && 'All in';
  return h('tr', {}, h('th', { scope: 'row' }, swatch(game, seat), name), h('td', {}, state, misses && h('small', {}, `Missed ${misses}`)), h('td', {}, choice));
}

/** @param {Session} session */
function turning(session) {
  const { hosting, game } = session;
  const { phase } = hosting;
  const process = async () => {
    const late = session.hosting.roster.filter(place => place.owed && place.seat !== 'GM' && place.holder !== 'disorder').map(place => seatName(game, place.seat));
    if (late.length === 0 || hosting.sandbox || (await dialog(`Process ${phaseName(game, phase)}?`, `Something is still owed by ${list(late)}.`, 'Process now'))) await session.changeOnce('POST /process', { phase });
  };
  const preview = async () => dialog(`A preview of ${phaseName(game, phase)}`, layOut(await session.call('GET /preview', undefined, { format: 'json' })));
  const endedByGM = hosting.over && Boolean(game.edits);
  const undo = async () => {
    const what = endedByGM ? 'The game goes on, but everyone has seen the seed of the dice.' : hosting.locked ? 'The players’ orders are unlocked.' : 'The last phase opens again with its orders, and your edits since are dropped. Its missed deadlines no longer count. The dice will fall as before.';
    if (await dialog('Undo?', what, 'Undo it')) await session.changeOnce('POST /undo', { phase });
  };
  return [
    button('Undo', undo, { disabled: game.phases.length < 2 && !hosting.locked && !endedByGM }), button('Preview', preview, { disabled: hosting.over }),
    onceButton('Process', process, { class: 'primary large', disabled: hosting.over }),
  ];
}

/** @param {Session} session */
function clock(session) {
  const { held, settings, phase } = session.hosting;
  const by = select([['15m', '15 minutes'], ['1h', '1 hour'], ['6h', '6 hours'], ['24h', '1 day'], ['3d', '3 days']], '24h', { 'aria-label': 'Extend the deadline by' });
  return row(
    held ? button(held === 'paused' ? 'Resume' : 'Start without them', () => session.change('POST /resume'), { 'data-key': 'clock' }) : button('Pause', () => session.change('POST /pause'), { 'data-key': 'clock' }),
    settings.deadline && held !== 'gathering' && [onceButton('Extend by', () => session.changeOnce('POST /extend', { by: by.value, phase })), by]);
}

/** @param {Session} session */
function housekeeping(session) {
  const { id, hosting, isGM } = session;
  const settings = settingsFields(hosting.settings);
  const listing = listingFields(hosting.settings, hosting.held === 'gathering' ? 'gathering' : 'begun');
  const save = async () => {
    const changes = { ...settings.changes(), ...listing.changes() };
    const { standbys, roster } = session.hosting;
    const seatsStandbys = changes.then === 'standby' && standbys > 0 && roster.some(place => place.absent);
    if (seatsStandbys && !(await dialog('Seat the standbys?', 'They will take the seats that were lost by missed deadlines, and those players’ links will stop working.', 'Save and seat them'))) return;
    if (Object.keys(changes).length > 0) await session.change('PATCH /settings', changes);
    toast('The settings are saved.');
  };
  const verify = async () => toast(`All ${count((await session.call('POST /verify')).phases, 'phase')} follow from the orders.`);
  const erase = async () => {
    if (!(await dialog('Erase this game?', 'It goes for good, with its press.', 'Erase it'))) return;
    await session.call('DELETE ');
    forget(id);
    location.assign('/');
  };
  return [
    !hosting.sandbox && seatingByMail(session),
    isGM && !hosting.sandbox && folded('Settings', form(save, settings.elements, listing.elements, row(h('button', {}, 'Save settings')))),
    !isGM && hosting.settings.listed && folded('The lobby', row(button('Unlist', () => unlist(id, hosting.settings.name || 'this game')))),
    folded('The game’s file', row(
      isGM && [button('Download', async () => download(`${id}.game`, await session.file('GET /file'))), button('Verify', verify)], button('Erase the game', erase, { class: 'danger' }))),
  ];
}

/** @param {Session} session */
export function deskTab(session) {
  const remarks = h('ul', { class: 'remarks', 'aria-live': 'polite' });
  /** Changes what the GM has on file. @param {Pick<Change, 'text'|'withdraw'>} change @returns {Promise<Receipt>} */
  async function amend(change) {
    const receipt = await sendOnce('POST /changes', { ...change, phase: session.hosting.phase }, (route, body) => session.call(route, body, { as: '' }));
    fill(remarks, remarksOf(receipt));
    await session.refresh();
    return receipt;
  }

  /** Shows one statement on file, with a button that withdraws it alone. @param {Statement} statement */
  function filedRow(statement) {
    const withdraw = () => amend({ withdraw: [withdrawalOf(statement)] });
    return h('div', { class: 'spread' }, h('pre', {}, statement.text), button('Withdraw', withdraw, { 'aria-label': `Withdraw ${statement.text}`, 'data-key': statement.subject }));
  }

  /** Submits as the GM, and says whether all was accepted. @param {string} text */
  async function send(text) {
    const receipt = await amend({ text });
    if (receipt.errors.length === 0) toast(receipt.announced?.join(' ') ?? `Done. ${receipt.accepted.join('; ')}`);
    return receipt.errors.length === 0;
  }

  const [fault, timer, seats, links, filed, unit, decree, board, made] = Array.from({ length: 9 }, () => new Slot('stack'));
  const [ending, rest] = [new Slot(), new Slot()];
  const chanceSection = section('Your unit, and chance', unit.element, decree.element);
  const proposals = review(session, send);
  const buttons = new Slot('row');
  const typed = h('textarea', { class: 'code', rows: 2, required: true, spellcheck: 'false', placeholder: 'terrain Swi land' });
  const sendTyped = async () => {
    const text = typed.value;
    if ((await send(text)) && typed.value === text) typed.value = '';
  };
  const typing = form(sendTyped, field('Or type any statements', typed), row(h('button', {}, 'Submit')));
  // The first thing to do with a new game is to send its links out.
  const fresh = session.game.phases.length === 1 && sharedLinks(session).some(Boolean);
  const linksPart = folded('Seat links', links.element);
  const filedPart = folded('What is on file', filed.element);
  const editing = folded('Edit the board', board.element, typing, made.element);
  const footer = h('div', { class: 'footer stack' }, remarks, buttons.element);
  const element = h('div', { class: 'tab' }, h('div', { class: 'stack' },
    fault.element, fresh && linksPart, chanceSection, proposals.element, seats.element, timer.element, h('div', {}, !fresh && linksPart, filedPart, editing, ending.element, rest.element)), footer);
  linksPart.open = fresh;

  function update() {
    const { game, hosting, isGM } = session;
    const own = session.seat === 'GM';
    footer.hidden = !isGM;
    filedPart.hidden = !own;
    editing.hidden = !own || hosting.over;
    linksPart.hidden = hosting.sandbox;
    fault.show(hosting.fault, () => hosting.fault && h('p', { class: 'notice bad' }, `This phase could not be processed: ${hosting.fault}`));
    buttons.show([hosting.phase, hosting.over], () => turning(session));
    timer.show([hosting.held, hosting.phase, hosting.settings, hosting.over], () => !hosting.sandbox && !hosting.over && clock(session));
    seats.show([hosting.roster, game.seats], () => !hosting.sandbox && h('table', { class: 'roster' },
      h('thead', {}, h('tr', {}, ['Seat', 'This phase', 'Held by'].map(label => h('th', { scope: 'col' }, label)))), h('tbody', {}, hosting.roster.map(place => seatRow(session, place)))));
    links.show([session.links.invitation, session.links.given, hosting.over], () => [...sharedLinks(session),
      h('p', { class: 'hint' }, 'Only links made in this browser are shown. For another, choose “A new link” beside its seat.'), !hosting.over && row(inviteButton(session))]);
    filed.show(game.standing, () => (game.standing ? Object.entries(game.standing).flatMap(([seat, lines]) => [h('h3', {}, seatName(game, seat)), h('pre', {}, lines.join('\n'))]) : h('p', { class: 'hint' }, 'Nothing yet.')));
    const patterns = Object.fromEntries((game.hints.forms ?? []).filter(({ verb }) => session.offers(verb)).map(({ title, pattern }) => [title, pattern]));
    chanceSection.hidden = Object.keys(patterns).length === 0;
    unit.show([game.units.GM, hosting.locked, session.filed], () => [
      game.units.GM && h('p', { class: hosting.locked ? 'notice' : 'hint' }, `Your unit is ${game.units.GM[0]}. ${hosting.locked ? 'The players’ orders are locked: click it to order it, and process again.' : 'Processing first locks the players’ orders, for you to see.'}`),
      session.filed.map(filedRow),
    ]);
    decree.show(patterns, () => !chanceSection.hidden && phraseForm(game, patterns, 'Decree', send));
    board.show(game.seats, () => phraseForm(game, editsOf(game), 'Make the edit', send));
    ending.show([own, game.seats, hosting.over], () => own && !hosting.over && endingDecision(session, send));
    made.show([game.edits, hosting.phase], () => game.edits && [h('pre', {}, game.edits.join('\n')), row(button('Take these edits back', () => session.changeOnce('POST /undo', { phase: hosting.phase, edits: true })))]);
    rest.show([hosting.settings, hosting.held === 'gathering'], () => housekeeping(session));
    proposals.update();
  }
  return { element, update, send };
}
