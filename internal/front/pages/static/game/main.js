// The game page: puts its parts together, and keeps them in step with the server.

import { call, follow, hangUp } from '../api.js';
import { byId, explain, fill, h, select, toast } from '../dom.js';
import { onAccountChange } from '../signed-in.js';
import { Slot } from '../slot.js';
import { rulesOf, titleOf, variantTitle } from '../variants.js';
import { phaseName, plain, seatName } from '../words.js';
import { aboutMapTab } from './about-map.js';
import { alerts } from './alerts.js';
import { Board } from './board.js';
import { Deals } from './deals.js';
import { deskTab } from './desk.js';
import { findEntrance, placeIn, switchTo } from './entrance.js';
import { mayJoin } from './joining.js';
import { Offering } from './offering.js';
import { Ordering } from './ordering.js';
import { ordersTab } from './orders.js';
import { offerSpace } from './phrases.js';
import { Picker } from './picker.js';
import { playersTab, swatch } from './players.js';
import { pressTab } from './press.js';
import { registerTab, reportTab } from './report.js';
import { resultTab } from './result.js';
import { Session } from './session.js';
import { Sheet } from './sheet.js';
import { stage } from './stage.js';
import { Tabs } from './tabs.js';
import { TypingBox } from './typing.js';

/** Says who is looking, and lets someone with several seats choose. @param {Session} session @param {Ordering} ordering */
function identity(session, ordering) {
  const { id, game, hosting, seat, key } = session;
  const links = session.links.places.map(([link, as]) => /** @type {[string, string]} */ ([link, as in game.seats ? seatName(game, as) : plain(as)]));
  /** @type {[string, string][]} */
  const seats = hosting.roster.map(place => [place.seat, place.seat === 'GM' ? 'GM' : `${hosting.sandbox ? '' : 'GM, for '}${seatName(game, place.seat)}`]);
  const choices = session.isGM ? [...seats.slice(-1), ...seats.slice(0, -1), ...links.filter(([link]) => link !== key)] : links;
  if (choices.length < 2) return [seat && swatch(game, seat), seat ? seatName(game, seat) : { standby: 'Standby', operator: 'Operator' }[String(hosting.role)] ?? 'Spectator'];
  const choose = () => (links.some(([link]) => link === choice.value) ? switchTo(id, choice.value) : ordering.standInFor(choice.value));
  const choice = select(choices, session.isGM ? seat : key, { 'aria-label': 'Play as', 'data-key': 'as', onchange: choose });
  return [swatch(game, seat), choice];
}

/** @param {Session} session */
function play(session) {
  const board = new Board(space => {
    typing.finish(); // on a phone the box may keep the focus
    if (!offerSpace(space)) ordering.click(space);
  });
  const picker = new Picker(board);
  const sheet = new Sheet(session, () => {
    if (playing()) orders.update();
    main.update();
  });
  const typing = new TypingBox(session, sheet);
  const desk = deskTab(session);
  const deals = new Deals(session);
  const offering = new Offering({ session, deals, picker });
  const ordering = new Ordering({ session, sheet, picker, board, offering, sendAsGM: desk.send });
  const press = pressTab(session, deals, seat => {
    tabs.choose('Orders'); // a phone shows no map beside the press
    offering.begin(seat, () => byId('tab-Orders').focus({ preventScroll: true }));
  });
  const orders = ordersTab({ session, sheet, ordering, typing, deals, offering, saidAbout: press.saidAbout });
  const main = stage(session, board, picker, sheet, deals);
  const playing = () => session.seat && session.seat !== 'GM';
  const shared = () => !session.hosting.sandbox;
  const tabs = new Tabs({
    Result: { ...resultTab(session, main.whenDrawn), offered: () => session.hosting.over },
    Orders: { ...orders, offered: () => playing() && (!session.hosting.over || session.hosting.sandbox) },
    Desk: { ...desk, offered: () => session.isGM || session.hosting.role === 'operator' },
    Report: { ...reportTab(session), offered: () => true },
    Press: { ...press, offered: shared },
    Players: { ...playersTab(session), offered: shared },
    Map: { ...aboutMapTab(session), offered: () => session.game.map },
    Register: { ...registerTab(session), offered: () => session.game.hints.register },
  });
  const [who, banner, names] = [new Slot('who'), new Slot('banner'), new Slot()];
  const title = h('h1');
  const warnings = alerts(session);
  tabs.element.prepend(warnings.element);
  banner.element.role = 'alert';
  fill(byId('heading'), title, who.element);
  const { variants } = session.hosting;
  fill(byId('links'), [...new Map(variants.map(name => [rulesOf(name), name]))].map(([href, name], _, all) =>
    h('a', { href, target: '_blank' }, all.length > 1 ? variantTitle(name) : 'Rules')));
  fill(byId('main'), banner.element, main.element, tabs.element, names.element);
  const wanted = mayJoin(session) && (session.links.invitation || session.hosting.free.length > 0);
  if (wanted || (session.hosting.held === 'gathering' && !session.isGM)) tabs.chosen = 'Players';

  let was = { phase: session.game.phase, past: '', seat: session.seat, over: session.hosting.over, held: session.hosting.held };
  session.watch(() => {
    const { game, hosting, past, seat, connected } = session;
    // An account's token goes on working when it gains or loses a place, on this device or another.
    if (session.byAccount && !session.isGM && placeIn(hosting) !== session.accountPlace) return location.reload();
    if (game.phase !== was.phase) toast(hosting.over ? hosting.heading : `It is now ${phaseName(game, game.phase)}.`);
    if (hosting.over && !was.over) tabs.chosen = 'Result';
    else if (past && !was.past && tabs.chosen !== 'Result') tabs.chosen = 'Report';
    else if ((!past && was.past && tabs.chosen === 'Report') || seat !== was.seat) tabs.chosen = session.seat ? '' : 'Report';
    else if (was.held === 'gathering' && !hosting.held && playing() && tabs.chosen === 'Players') tabs.chosen = 'Orders';
    was = { phase: game.phase, past, seat, over: hosting.over, held: hosting.held };
    deals.sync();
    ordering.sync();
    main.update();
    tabs.update();
    warnings.update();
    title.textContent = titleOf(hosting);
    document.title = `${press.unread() > 0 ? `(${press.unread()}) ` : ''}${titleOf(hosting)} · ${phaseName(game, past || game.phase)} · Demiurge`;
    who.show([seat, game.seats, session.links.places], () => identity(session, ordering));
    names.show(game.spaces, () => h('datalist', { id: 'spaces' }, Object.entries(game.spaces).map(([value, name]) => h('option', { value }, name))));
    const trouble = !connected ? 'The connection is lost. What you write is kept, and sent when it is back.' : !hosting.hasGM && hosting.fault && explain(hosting.fault);
    banner.show(trouble, () => trouble && h('p', { class: !connected && 'lost' }, trouble));
  });
  session.changed();
  sheet.outbox.send();

  follow(session.id, session.token, kind => {
    if (kind === 'revoked') return location.reload();
    if (kind === 'lost') {
      session.connected = false;
      return session.changed();
    }
    // With no stream to be had, the page looks for itself each time that it asks for one.
    const mayHaveMissed = kind === 'hello' || kind === 'refused';
    if (mayHaveMissed) sheet.outbox.send();
    if (kind === 'hello' || kind === 'position' || kind === 'phase') session.edits++;
    if ((mayHaveMissed || kind === 'press') && shared()) press.load();
    if (kind === 'refused' || kind === 'press') deals.load();
    if (kind === 'hello' || kind === 'seats') session.links.check();
    if (kind !== 'press') session.refresh();
  });
}

/** Opens the game for another reader. A page lives on until the next has loaded, so this one first goes blank and silent. */
function reopen() {
  hangUp();
  document.title = 'Demiurge';
  document.body.style.visibility = 'hidden';
  location.reload();
}

const id = location.pathname.split('/')[2];
window.addEventListener('hashchange', () => location.reload());
try {
  const entrance = await findEntrance(id);
  onAccountChange(reopen);
  const session = new Session(id, entrance, await call(`GET /api/games/${id}`, entrance.token));
  await session.links.check();
  if (entrance.revoked && session.links.losses.length === 0) toast('Your link to this game has been replaced, so you are a spectator.', true);
  if (session.hosting.sandbox) {
    session.as = Object.keys(session.game.standing ?? {}).find(seat => seat !== 'GM') ?? session.hosting.roster[0].seat;
    await session.refresh();
  }
  play(session);
} catch (error) {
  document.body.className = 'prose';
  fill(byId('main'), h('h1', {}, 'This game cannot be shown'), h('p', {}, explain(error)), h('p', {}, h('a', { href: '/' }, 'See your games')));
}
