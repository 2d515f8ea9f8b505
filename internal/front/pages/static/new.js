// The new-game form.

import { call } from './api.js';
import { bots, levelChoice } from './bots.js';
import { createGame } from './creating.js';
import { attempt, button, byId, capital, checkbox, explain, field, fill, folded, form, h, row, section, select, ticked } from './dom.js';
import { extraRules } from './extra-rules.js';
import { operatorKey } from './keyring.js';
import { listingFields } from './listing.js';
import { MapChoice } from './map-choice.js';
import { settingsFields, usualSettings } from './settings.js';
import { account, signInAddress } from './signed-in.js';
import { offered, rulesOf, variantTitle } from './variants.js';
import { plain } from './words.js';

/** @import {About, Dealt, Variant} from './types.js' */

/** @type {About} */
const about = await call('GET /api/server', operatorKey());

const asked = new URLSearchParams(location.search).get('variant') ?? '';
/** Someone who comes from the lobby is looking for a game to play in. */
const fromLobby = new URLSearchParams(location.search).has('listed');
let base = offered.find(variant => variant.name === asked) ?? offered[0];
const extras = new Map(offered.filter(variant => variant.stacks).map(({ name }) => [name, checkbox(false, { onchange: showOptions })]));
const gm = checkbox(!fromLobby, { onchange: showSeats });
const edition = select([['', 'The variant’s own'], '1971', '1982', '2000', '2023']);
const hosting = settingsFields(usualSettings());
const listing = listingFields({ listed: fromLobby }, 'new', showOwnPart);
const byLot = checkbox(true);
const ownPart = h('div', { class: 'stack', role: 'status' });
const level = levelChoice(changeLevel);
const maps = new MapChoice(showSeats);
const rules = extraRules(showSeats);
const optionsPart = h('div', { class: 'stack' });
const seatsPart = h('div', { class: 'fields' });

/** The variant's settings that were changed. @type {Record<string, number>} */
const changed = {};
/** The control of each of the variant's settings. @type {Map<string, HTMLInputElement|HTMLSelectElement>} */
const optionControls = new Map();
/** The latest check of the set-up, which brings its seats. */
let checking = Promise.resolve();
let checks = 0;
/** Who is to hold each seat. @type {Map<string, HTMLSelectElement>} */
let holders = new Map();
/** Every seat's control so far. A seat that goes while an option is wrong comes back as it was. @type {Map<string, HTMLSelectElement>} */
const everyHolder = new Map();
/** @type {[string, string][]} */
const byMail = about.replies ? [['mail', 'A friend, by mail']] : [];
/** @type {[string, string][]} */
const holderChoices = [['open', 'Anyone who joins'], ['me', 'Me'], ['player', 'A friend, by link'], ...byMail, ...bots];
/** The address of each seat that has been given to someone by mail. @type {Map<string, HTMLInputElement>} */
const addresses = new Map();
const addressesPart = h('div', { class: 'stack' });
const mailedSeats = () => [...holders.keys()].filter(seat => holders.get(seat)?.value === 'mail');
const mySeats = () => [...holders.keys()].filter(seat => holders.get(seat)?.value === 'me');

function showHolders() {
  showAddresses();
  showOwnPart();
}

/** Says how the creator takes part in a listed game, where one person has one seat. */
function showOwnPart() {
  if (!listing.read().listed) return fill(ownPart);
  const playInstead = () => {
    gm.checked = false;
    showOwnPart();
    showSeats();
  };
  if (gm.checked) {
    return fill(ownPart, h('div', { class: 'notice spread' },
      h('p', {}, 'You will be the GM, who sees all orders and so cannot play. A game with no GM runs by itself.'), button('Play instead, with no GM', playInstead)));
  }
  fill(ownPart,
    mySeats().length === 0 && ticked('Deal me a seat by lot', byLot),
    !account() && h('p', { class: 'hint' }, h('a', { href: signInAddress() }, 'Sign in'), ' first, if you want the game to count towards your rating.'));
}

function showAddresses() {
  fill(addressesPart, mailedSeats().map(seat => {
    const address = addresses.get(seat) ?? h('input', { type: 'email', required: true, autocomplete: 'off' });
    addresses.set(seat, address);
    return field(`${plain(seat)}’s mail address`, address);
  }));
}

const chosen = () => [...new Set([base.name, ...[...extras.keys()].filter(name => extras.get(name)?.checked)])];
const options = () => [...new Map(offered.filter(v => chosen().includes(v.name)).flatMap(v => v.settings).filter(o => o.key !== 'gm').map(o => [o.key, o])).values()];

function setup() {
  const set = Object.fromEntries(options().filter(o => o.key in changed).map(o => [o.key, changed[o.key]]));
  return { variant: chosen().join(','), rules: edition.value || undefined, set: { ...set, gm: gm.checked }, scripts: rules.read(), ...maps.read() };
}

/** @param {Variant['settings'][number]} option */
function optionField(option) {
  const value = changed[option.key] ?? option.default;
  const control = option.max === 1 ? select([['0', 'No'], ['1', 'Yes']], String(value)) : h('input', { type: 'number', min: option.min, max: option.max, value, required: true });
  optionControls.set(option.key, control);
  control.addEventListener('change', () => {
    changed[option.key] = Number(control.value);
    showSeats();
  });
  return field(capital(option.key.replace('-', ' ')), control, capital(option.help.replace(/^true /, '')));
}

function showOptions() {
  maps.element.hidden = Boolean(base.ownMap);
  fill(optionsPart,
    h('p', {}, `${base.title} is by ${base.author}. `, h('a', { href: rulesOf(base.name), target: '_blank' }, 'Read its rules.')),
    row([...extras].filter(([name]) => name !== base.name).map(([name, box]) => ticked(`Add ${variantTitle(name)}`, box))),
    h('div', { class: 'fields' }, options().reverse().map(optionField), field('Rulebook', edition)));
  showSeats();
}

function showSeats() {
  checking = checkSetup();
}

/** @returns {Promise<Dealt>} */
const deal = async () => call('POST /api/setups', operatorKey(), setup());

async function checkSetup() {
  const check = ++checks;
  /** @type {Partial<Dealt> & {error?: unknown}} */
  const answer = await deal().catch(error => ({ error }));
  if (check !== checks) return;
  maps.showOmitted(answer.omitted ?? undefined);
  // Some defaults depend on the map.
  for (const [key, value] of Object.entries(answer.set ?? {})) {
    const control = optionControls.get(key);
    if (control && !(key in changed) && control !== document.activeElement) control.value = String(value);
  }
  const seats = answer.seats ?? [];
  holders = new Map(seats.map(seat => [seat, everyHolder.get(seat) ?? select(holderChoices, undefined, { onchange: showHolders })]));
  for (const [seat, control] of holders) everyHolder.set(seat, control);
  fill(seatsPart, 'error' in answer && h('p', { class: 'bad' }, explain(answer.error)), [...holders].map(([seat, control]) => field(plain(seat), control)));
  showHolders();
}

/** @param {string} holder */
function fillSeats(holder) {
  for (const control of holders.values()) if (control.value !== 'me' && control.value !== 'mail') control.value = holder;
}

/** Moves the bots that are seated already to another level. @param {string} from @param {string} to */
function changeLevel(from, to) {
  for (const control of holders.values()) {
    if (control.value === from) control.value = to;
  }
}

async function create() {
  for (let awaited; awaited !== checking; ) await (awaited = checking); // or the seats might be another map's
  const seats = Object.fromEntries([...holders].map(([seat, { value }]) => [seat, value === 'me' || value === 'mail' ? 'player' : value]));
  const mail = Object.fromEntries(mailedSeats().map(seat => [seat, addresses.get(seat)?.value]));
  const mine = gm.checked ? ['GM', ...mySeats()] : mySeats();
  const { listed } = listing.read();
  if (listed && mine.length > 1) throw new Error(gm.checked ? 'in a listed game the GM cannot also play: choose “Play instead, with no GM”' : 'in a listed game you can have only one seat');
  const wantsSeat = listed && mine.length === 0 && byLot.checked;
  await createGame('POST /api/games', { ...setup(), ...hosting.read(), ...listing.read(), seats, mail }, mine, wantsSeat);
}

function importer() {
  const file = h('input', { type: 'file' });
  file.addEventListener('change', () => attempt(file, () => file.files?.[0] && createGame('POST /api/imports', file.files[0], ['GM'])));
  return folded('Or go on with a game from a file', field('A Demiurge game file, or a saved game as JSON', file));
}

/** @param {Variant} variant */
function card(variant) {
  const { name, title, pitch } = variant;
  const choose = () => {
    base = variant;
    showOptions();
  };
  return h('label', { class: 'card' },
    h('img', { src: `/api/variants/${name}/picture.png`, alt: '' }),
    h('strong', {}, h('input', { type: 'radio', name: 'variant', value: name, checked: variant === base, onchange: choose }), title),
    h('span', {}, pitch));
}

if (about.open || about.operator) {
  fill(byId('main'), h('h1', {}, 'A new game'),
    form(create,
      section('Variant', h('div', { class: 'cards choices', role: 'radiogroup', 'aria-label': 'Variant' }, offered.map(card))),
      maps.element,
      h('div', { class: 'sheet' }, section('Options', optionsPart, rules.element)),
      h('div', { class: 'sheet' }, section('Seats',
        ticked('I am the GM: I see everyone’s orders, and can edit the board, pause and undo', gm), seatsPart, addressesPart,
        row('Fill the others with', button('Invitations', () => fillSeats('open')), button('Links', () => fillSeats('player')), button('Bots', () => fillSeats(level.value)), level))),
      h('div', { class: 'sheet' }, section('Finding players', listing.elements, ownPart)),
      h('div', { class: 'sheet' }, section('Deadlines and press', hosting.elements)),
      row(h('button', { class: 'primary large' }, 'Create the game'))),
    importer());
  showOptions();
} else {
  fill(byId('main'), h('h1', {}, 'A new game'), h('p', {}, 'Only this server’s operator creates games. If that is you, open the link that the server printed, or ', h('a', { href: '/' }, 'enter it on the front page'), '.'));
}
